import {
  createElement,
  forwardRef,
  useEffect,
  useImperativeHandle,
  useRef,
  useState,
  type CSSProperties,
  type ForwardedRef,
  type ReactElement,
  type ReactNode,
  type Ref,
} from 'react';
import type { AnyForm } from '../form-types';
import {
  attributesOf,
  connect,
  fallbackLink,
  handleOf,
  TAG,
  type FormElement,
  type Handlers,
  type ReadyMadeOptions,
  type WaybillFormHandle,
} from '../headless/ready-made';
import { SteadyIdentity } from '../headless/steady-identity';

export interface WaybillFormProps<Form extends AnyForm = AnyForm>
  extends ReadyMadeOptions<Form>, Handlers<Form> {
  id?: string | undefined;
  className?: string | undefined;
  style?: CSSProperties | undefined;
  /** A popup's own button. */
  children?: ReactNode;
}

function ReadyMadeForm(props: WaybillFormProps, ref: ForwardedRef<WaybillFormHandle>): ReactElement {
  const { server, id, className, style, children } = props;
  const element = useRef<FormElement>(null);
  const latest = useRef(props);
  const [identity] = useState(() => new SteadyIdentity());

  useEffect(() => {
    latest.current = props;
    // Set here, because React 18 would write it into an attribute.
    const { current } = element;
    if (current) identity.follow(props.identity, (value) => (current.identity = value));
  });
  useEffect(() => {
    if (!element.current) return;
    return connect(element.current, server, (name, detail, event) => {
      const handler = `on${name.charAt(0).toUpperCase()}${name.slice(1)}` as keyof Handlers<AnyForm>;
      latest.current[handler]?.(detail as never, event);
    });
  }, [server]);
  useImperativeHandle(ref, () => handleOf(() => element.current), []);

  const { href, text } = fallbackLink(props);
  return createElement(
    TAG,
    // An element that another form's script has already upgraded has given itself a tabindex.
    { ...attributesOf(props), id, class: className, style, ref: element, suppressHydrationWarning: true },
    createElement('a', { href }, text),
    children && createElement('span', { slot: 'launcher' }, children),
  );
}

/** The ready-made form, as the server's own `embed.js` shows it. */
export const WaybillForm = /* @__PURE__ */ forwardRef(ReadyMadeForm) as <Form extends AnyForm = AnyForm>(
  props: WaybillFormProps<Form> & { ref?: Ref<WaybillFormHandle> },
) => ReactElement;
