// The entry of `slipway guard hook`, which an agent runs before each tool call.
import { runHook } from '@slipway/guard/hook/run-hook';

runHook(process.argv.slice(4));
// All was written synchronously, and an orderly end would only cost time.
process.exit();
