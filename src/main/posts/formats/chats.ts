import type { TimeRules } from '../times.ts';
import type { Fields } from '../values.ts';
import { chatDownloader } from './chat-downloader.ts';
import { reddit } from './reddit.ts';
import { twitchDownloader } from './twitch.ts';
import { youtubeApi, youtubeReplay } from './youtube.ts';

const FORMATS = [reddit, youtubeApi, youtubeReplay, twitchDownloader, chatDownloader];

export const chatFormatOf = (record: Fields) => FORMATS.find((format) => format.isEvent(record));

export function chatContentsOf(record: Fields, rules: TimeRules) {
  return FORMATS.values()
    .map((format) => format.contentsOf?.(record, rules))
    .find((contents) => contents !== undefined);
}
