import { useForm, type FieldApi } from '@waybill/sdk/react';
import { createRoot } from 'react-dom/client';
import type feedback from './form';

async function identity() {
  const response = await fetch('/identity');
  if (!response.ok) throw new Error(`The backend answered ${response.status}.`);
  return response.text();
}

function Question({ field }: { field?: FieldApi }) {
  if (!field) return null;
  return (
    <div>
      <label {...field.labelProps}>{field.label}</label>
      {field.control === 'textarea' ? (
        <p>
          <textarea {...field.inputProps} rows={4} cols={32} />
        </p>
      ) : (
        <p {...field.controlProps}>
          {field.options.map(({ value, label, props }) => (
            <label key={value}>
              <input {...props} /> {label}{' '}
            </label>
          ))}
        </p>
      )}
      {field.error && (
        <p {...field.errorProps} className="error">
          {field.error}
        </p>
      )}
    </div>
  );
}

function Feedback() {
  const form = useForm<typeof feedback>({
    server: import.meta.env.VITE_WAYBILL_URL,
    form: 'feedback',
    identity,
  });
  return (
    <form {...form.formProps}>
      <h1 {...form.headingProps}>{form.ending?.title ?? 'Feedback'}</h1>
      <Question field={form.field('topic')} />
      <Question field={form.field('message')} />
      {form.step && <button {...form.submitButton.props}>{form.submitButton.label}</button>}
      <p {...form.noticeProps}>{form.notice}</p>
    </form>
  );
}

createRoot(document.getElementById('app') as HTMLElement).render(<Feedback />);
