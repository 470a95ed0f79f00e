import { config } from 'zod';

// zod tries `new Function` as each schema is made, which the content security policy reports as a violation.
config({ jitless: true });
