import { didYouMean } from '../../shared/nearest'
import { findHome } from '../home'
import { Link } from '../mcp/link'
import { type CommandLine, UsageError } from './command-line'

/** `hand mcp`. */
export async function mcp({ words, space = process.env.BROWSER_HAND_SPACE || undefined }: CommandLine): Promise<void> {
  const surplus = words.slice(1).find((word) => word !== '--headless')
  if (surplus) {
    const hint = didYouMean(surplus, ['config', '--headless'])
    throw new UsageError(`mcp does not take ${surplus}.${hint}`, '`hand help mcp` shows what it takes.')
  }
  const link = new Link({ home: findHome(), space, headless: words.includes('--headless') })
  // The app starts while the SDK loads. If it can't, the first call tries again and says why.
  await link.prepare()
  await (await import('../mcp/server')).serve(link)
}
