import type { Session } from '@slipway/contract/api/auth';
import { Navigate, useLocation } from '@tanstack/react-router';
import { useEffect, useRef, useState } from 'react';
import { Loading } from '../../components/loaded.tsx';
import { api } from '../../lib/api.ts';
import { pageBeforeOidc } from './oidc-button.tsx';
import { useSignIn } from './session.ts';
import { SignedOut } from './signed-out.tsx';

interface RedeemProps {
  code: string;
  trade: (code: string) => Promise<Session>;
  next: string;
}

/** Trades what the address carries for a session. */
function Redeem({ code, trade, next }: RedeemProps) {
  const { mutate: signIn, isSuccess, error } = useSignIn(trade);
  const [isSignedIn, setIsSignedIn] = useState(false);
  const sentCode = useRef('');
  useEffect(() => {
    // A code works once, and React may run an effect twice.
    if (!code || sentCode.current === code) return;
    sentCode.current = code;
    signIn(code);
  }, [code, signIn]);

  if (isSuccess || isSignedIn || !code) return <Navigate to={next} replace />;
  return error ? <SignedOut error={error} onSignedIn={() => setIsSignedIn(true)} /> : <Loading />;
}

const tradeLink = (code: string) =>
  api('POST /session', { body: { code } }).catch((refusal: unknown) =>
    // People open the same link twice, and are then still signed in from the first time.
    api('GET /session').catch(() => Promise.reject(refusal)),
  );

export function SignInPage() {
  return <Redeem code={useLocation({ select: ({ hash }) => hash })} trade={tradeLink} next="/" />;
}

const tradeAnswer = (search: string) => api('POST /session/oidc', { body: { search } });

export function OidcReturnPage() {
  const [search] = useState(location.search);
  return <Redeem code={search} trade={tradeAnswer} next={pageBeforeOidc()} />;
}
