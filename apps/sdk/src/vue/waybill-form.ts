import {
  defineComponent,
  h,
  shallowRef,
  watch,
  watchPostEffect,
  type PropType,
  type PublicProps,
  type VNode,
} from 'vue';
import type { AnyForm } from '../form-types';
import {
  attributesOf,
  connect,
  EVENT_NAMES,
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
  extends ReadyMadeOptions<Form>, Handlers<Form> {}

/** Written out, because `defineComponent` would drop the type parameter that types the answers. */
type WaybillFormComponent = new <Form extends AnyForm = AnyForm>(
  props: WaybillFormProps<Form> & PublicProps,
) => WaybillFormHandle & {
  $props: WaybillFormProps<Form> & PublicProps;
  /** A popup's own button. */
  $slots: { default?: () => VNode[] };
};

/** The ready-made form, as the server's own `embed.js` shows it. */
export const WaybillForm = /* @__PURE__ */ defineComponent(
  (props: ReadyMadeOptions, { emit, expose, slots }) => {
    const element = shallowRef<FormElement>();
    const identity = new SteadyIdentity();

    watchPostEffect(() => {
      const mounted = element.value;
      if (mounted) identity.follow(props.identity, (value) => (mounted.identity = value));
    });
    watch(
      [element, () => props.server],
      ([mounted, server], _before, onCleanup) => mounted && onCleanup(connect(mounted, server, emit)),
      { flush: 'post' },
    );
    expose(handleOf(() => element.value));

    return () => {
      const { href, text } = fallbackLink(props);
      const launcher = slots.default && h('span', { slot: 'launcher' }, slots.default());
      return h(TAG, { ...attributesOf(props), ref: element }, [h('a', { href }, text), launcher]);
    };
  },
  {
    name: 'WaybillForm',
    props: {
      server: { type: String, required: true },
      form: { type: String, required: true },
      mode: String as PropType<ReadyMadeOptions['mode']>,
      label: String,
      identity: [String, Function] as PropType<ReadyMadeOptions['identity']>,
      prefill: [String, Object],
      language: String,
      tracking: Array as PropType<ReadyMadeOptions['tracking']>,
    },
    emits: EVENT_NAMES,
  },
) as unknown as WaybillFormComponent;
