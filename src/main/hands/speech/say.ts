import { type OwnVoice, type Synthesizer, whole, WORDS_A_MINUTE } from './synthesizer'
import { SAMPLE_RATE } from './wav'

/** Jokes, and voices from decades ago, some of which come first in the alphabet. */
const ODD_VOICES = new Set(
  `Agnes Albert Bad Bahh Bells Boing Bruce Bubbles Cellos Deranged Eddy Flo Fred Good Grandma Grandpa Hysterical Jester
  Junior Kathy Organ Pipe Princess Ralph Reed Rocko Sandy Shelley Superstar Trinoids Whisper Wobble Zarvox`.split(
    /\s+/,
  ),
)

const rank = ({ name }: OwnVoice): number => Number(ODD_VOICES.has(name.replace(/ .*/, '')))

/** The voices of macOS. */
export const say: Synthesizer = {
  hasPitchAndVolume: false,

  async voices(ask) {
    const rows = (await ask(['-v', '?'])).matchAll(/^(.+?) +([a-z]{2,3}[_-][\w-]+) +#/gm)
    return Array.from(rows, ([, name = '', tag = '']) => ({
      name,
      language: tag.toLowerCase().replaceAll('_', '-'),
      id: name,
    })).sort((a, b) => rank(a) - rank(b))
  },

  async write(lines, ask) {
    const format = ['--file-format=WAVE', `--data-format=LEI16@${SAMPLE_RATE}`]
    for (const { text, voice, file, rate } of lines)
      await ask(['-v', voice.id, '-r', whole(WORDS_A_MINUTE * rate, 50, 700), '-o', file, ...format, '-f', '-'], text)
  },
}
