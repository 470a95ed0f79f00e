import { MIN_PASSWORD_LENGTH } from '@slipway/contract/roles';
import { Field } from './form.tsx';

export function NewPasswordField() {
  return (
    <Field label="New password" hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}>
      <input name="password" type="password" required minLength={MIN_PASSWORD_LENGTH} autoComplete="new-password" />
    </Field>
  );
}
