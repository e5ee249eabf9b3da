// FFmpeg as a library in this process, through node-av.
import { AV_LOG_QUIET } from 'node-av/constants';
import { Log } from 'node-av/lib';

// Every failure also comes back as a code, which is reported in plainer words.
Log.setLevel(AV_LOG_QUIET);

export { decodeSound } from './library-decoder.ts';
export { joinVideo } from './library-joiner.ts';
export { writeVideo } from './library-writer.ts';
