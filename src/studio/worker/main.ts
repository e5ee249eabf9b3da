// The studio's worker, in which the film runs.
import { linkAll } from '../../player/worker/link-all.ts';
import { serveTakes } from '../../player/worker/serve.ts';
import { SERVICES } from './services.ts';

serveTakes({ link: linkAll, services: SERVICES });
