import { Navigate, useLocation } from '@tanstack/react-router';
import { useEffect, useRef } from 'react';
import { Loading } from '../../components/loaded.tsx';
import { useSignIn } from './session.ts';
import { SignedOut } from './signed-out.tsx';

export function SignInPage() {
  const code = useLocation({ select: ({ hash }) => hash });
  const { mutate: signIn, isSuccess, error } = useSignIn();
  const sentCode = useRef('');
  useEffect(() => {
    // A code works once, and React may run an effect twice.
    if (!code || sentCode.current === code) return;
    sentCode.current = code;
    signIn(code);
  }, [code, signIn]);

  if (isSuccess || !code) return <Navigate to="/" replace />;
  return error ? <SignedOut error={error} /> : <Loading />;
}
