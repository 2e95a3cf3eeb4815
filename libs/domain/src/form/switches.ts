/** A form's settings that are on or off, as a new form has them. They take effect without a new version. */
export const DEFAULT_SWITCHES = {
  requireIdentity: false,
  onePerRespondent: false,
  countVisits: true,
  continueLater: false,
  proofOfWork: false,
};

export type Switches = typeof DEFAULT_SWITCHES;

/** Only the switches of something that holds them, with the default for any that it lacks. */
export function switchesOf(holder: Partial<Switches>): Switches {
  const switches = { ...DEFAULT_SWITCHES };
  for (const name of Object.keys(switches) as (keyof Switches)[])
    switches[name] = holder[name] ?? switches[name];
  return switches;
}
