import { filters, toValue, toValueSync, type FilterImplOptions } from 'liquidjs';
import { COST, type Budget } from './budget';
import type { MeteredContext } from './context';

type Handler = Extract<FilterImplOptions, (...args: never[]) => unknown>;
/** Charges for what a filter does beyond reading its input, and gives the input to use. */
type Guard = (budget: Budget, input: unknown, args: unknown[]) => unknown;

const LONGEST_DATE_FORMAT = 100;

const plain: Guard = (_, input) => input;

const searching: Guard = (budget, input, [sought]) => {
  budget.spendOnSearch(input, sought);
  return input;
};

/** LiquidJS would read the member's name as an expression. */
const byMember: Guard = (_, input, [member = 'value']) => {
  if (typeof member !== 'string' || !/^[a-z]\w{0,30}$/i.test(member))
    throw new Error('Name a member in quotes, such as "key".');
  return input;
};

const GUARDS: Record<string, Guard> = {
  ...Object.fromEntries(
    `abs append at_least at_most base64_encode capitalize ceil concat default divided_by downcase escape
    escape_once first floor hmac_sha256 join json last lstrip minus modulo newline_to_br plus prepend reverse round
    rstrip sha256 size slice slugify squish strip strip_html strip_newlines times truncate truncatewords upcase
    url_decode`
      .split(/\s+/)
      .map((name) => [name, plain]),
  ),
  compact: byMember,
  find: byMember,
  map: byMember,
  reject: byMember,
  sum: byMember,
  uniq: byMember,
  where: byMember,
  remove: searching,
  remove_first: searching,
  replace: searching,
  replace_first: searching,
  sort(budget, input, args) {
    for (let left = Array.isArray(input) ? input.length : 0; left > 1; left /= 4) budget.spendOn(input);
    return byMember(budget, input, args);
  },
  split(budget, input, args) {
    const text = Array.isArray(input) ? input.flat(Infinity).join('') : input;
    if (typeof text !== 'string') return text;
    if (!args[0]) budget.spend(text.length * COST.item);
    // LiquidJS takes quadratic time over a long run of white space.
    return args[0] === ' ' ? text.replace(/[ \t\n\v\f\r]+/g, ' ') : searching(budget, text, args);
  },
  date(budget, input, [format = '%c']) {
    if (typeof format !== 'string' || format.length > LONGEST_DATE_FORMAT)
      throw new Error(`A date's format is text of at most ${LONGEST_DATE_FORMAT} characters.`);
    budget.spend((format.length + 5) * COST.dateCharacter);
    return input;
  },
  url_encode: (_, input) => (typeof input === 'string' ? input.toWellFormed() : input),
};

function metered(name: string, guard: Guard): Handler {
  const handler = filters[name] as Handler;
  return function (input: unknown, ...args: unknown[]) {
    const { rendering } = this.context as MeteredContext;
    const { budget } = rendering;
    budget.spend(COST.step);
    for (const each of [input, ...args]) budget.spendOn(each);
    const guarded = guard(budget, toValue(input), args.map(toValue));
    // `slice` asks for its length whether or not there is as much.
    if (name === 'slice' && Number(args[1]) > budget.longest) args[1] = budget.longest;
    rendering.allocated = 0;
    const result: unknown = toValueSync(handler.call(this, guarded, ...args));
    rendering.allocated = null;
    if (typeof result === 'string') budget.requireRoom(result.length);
    budget.spendOn(result);
    return result;
  };
}

/** LiquidJS's filters whose cost can be told beforehand. */
export const FILTERS: Record<string, Handler> = Object.fromEntries(
  Object.entries(GUARDS).map(([name, guard]) => [name, metered(name, guard)]),
);
