import { FormProvider, useField, useForm, WaybillForm } from '@waybill/sdk/react';
import { StrictMode, useRef } from 'react';
import { report, type Settings } from '../settings';

const Button = ({ of }) => of && <button {...of.props}>{of.label}</button>;

function Control({ field }) {
  if (field.control === 'textarea') return <textarea {...field.inputProps} />;
  if (field.options.length === 0) return <input {...field.inputProps} />;
  return field.control === 'select' ? (
    <select {...field.inputProps}>
      <option value="">{field.placeholder}</option>
      {field.options.map(({ value, label, props }) => (
        <option key={value} {...props}>
          {label}
        </option>
      ))}
    </select>
  ) : (
    <div {...field.controlProps}>
      {field.options.map(({ value, label, props }) => (
        <label key={value}>
          <input {...props} />
          {label}
        </label>
      ))}
    </div>
  );
}

function Question({ name }) {
  const field = useField(name);
  if (!field) return null;
  if (field.control === 'paragraph') return <p {...field.labelProps}>{field.label}</p>;
  return (
    <div>
      <label {...field.labelProps}>{field.label}</label>
      {field.description && <p {...field.descriptionProps}>{field.description}</p>}
      <Control field={field} />
      {field.otherProps && <input {...field.otherProps} />}
      <Button of={field.clearButton} />
      {field.limits && <p {...field.limitsProps}>{field.limits}</p>}
      {field.limits && (
        <ul aria-live="polite">
          {field.files.map(({ id, statusText, buttons }) => (
            <li key={id}>
              {statusText}
              {buttons.map((button) => (
                <Button key={button.action} of={button} />
              ))}
            </li>
          ))}
        </ul>
      )}
      {field.error && <p {...field.errorProps}>{field.error}</p>}
    </div>
  );
}

function OwnForm({ options, keys, token, tag }: Settings) {
  const form = useForm({
    ...options,
    identity: token && (() => token),
    onComplete: ({ answers }) => report('complete', answers, tag),
  });
  const seats = form.field('seats');
  return (
    <form {...form.formProps}>
      <h2 {...form.headingProps}>{form.ending?.title ?? form.step?.title ?? 'Our form'}</h2>
      {form.step && (
        <FormProvider form={form}>
          <p>{form.step.progress}</p>
          {(keys ?? form.step.fields.map(({ key }) => key)).map((key) => (
            <Question key={key} name={key} />
          ))}
          {keys && seats && (
            <div>
              <label {...seats.labelProps}>{seats.label}</label>
              <input {...seats.controlProps} value={`${seats.value ?? 0} seats`} readOnly />
              <button type="button" onClick={() => seats.setValue(Number(seats.value ?? 0) + 1)}>
                More
              </button>
            </div>
          )}
          <input {...form.honeypotProps} />
          <Button of={form.submitButton} />
          <Button of={form.backButton} />
        </FormProvider>
      )}
      <p {...form.noticeProps}>{form.notice}</p>
      <Button of={form.restartButton} />
    </form>
  );
}

function ReadyMade({ options, popup, token, tag }: Settings) {
  const handle = useRef(null);
  return (
    <>
      <WaybillForm
        {...options}
        className="ours"
        identity={token && (() => token)}
        onComplete={({ answers }, event) => (event.preventDefault(), report('complete', answers, tag))}
        onError={({ during }) => report('error', during, tag)}
      />
      {popup && (
        <WaybillForm ref={handle} {...popup} mode="popup">
          <button>Our launcher</button>
        </WaybillForm>
      )}
      <button onClick={() => handle.current?.open()}>Open by script</button>
    </>
  );
}

export const App = (settings: Settings) => (
  <StrictMode>{settings.readyMade ? <ReadyMade {...settings} /> : <OwnForm {...settings} />}</StrictMode>
);
