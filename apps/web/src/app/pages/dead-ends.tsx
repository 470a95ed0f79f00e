import { messageOf } from '@slipway/contract/errors';
import { Link } from '@tanstack/react-router';
import { Compass, TriangleAlert } from 'lucide-react';
import { Button, buttonClass } from '../../components/button.tsx';
import { Empty, PageTitle } from '../../components/page.tsx';

export function NotFoundPage() {
  return (
    <Empty icon={Compass} title="There is no page at this address">
      <PageTitle>Not found</PageTitle>
      <Link to="/" className={buttonClass()}>
        Go to the board
      </Link>
    </Empty>
  );
}

export function CrashPage({ error }: { error: unknown }) {
  return (
    <Empty icon={TriangleAlert} title="This page could not be shown">
      <p>{messageOf(error)}</p>
      <Button onClick={() => location.reload()}>Reload</Button>
    </Empty>
  );
}
