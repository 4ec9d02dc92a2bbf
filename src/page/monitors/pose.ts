import { patternOf } from '../../shared/patterns'
import { pause } from '../dom/time'
import { descendants, shadowOf } from '../dom/tree'
import { matchesOf } from './text'

const PICTURES_PATIENCE_MS = 10_000

function dropText(root: Node, patterns: RegExp[]): void {
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
  for (let node = texts.nextNode(); node instanceof Text; node = texts.nextNode()) {
    if (node.parentElement?.matches('style, script')) continue
    const rest = patterns.reduce((text, pattern) => text.replace(pattern, ''), node.data)
    if (rest !== node.data) node.data = rest
  }
}

export async function pose(ignore: string[], patterns: string[]): Promise<void> {
  const elements = descendants(document)
  const images = elements.filter((element) => element instanceof HTMLImageElement)
  for (const image of images) image.loading = 'eager'
  const arrivals = Promise.allSettled([document.fonts.ready, ...images.map((image) => image.decode())])
  await Promise.race([arrivals, pause(PICTURES_PATIENCE_MS)])

  const roots = [document, ...elements.flatMap((element) => shadowOf(element) ?? [])]
  const expressions = patterns.map(patternOf)
  const sheet = new CSSStyleSheet()
  sheet.replaceSync('* { caret-color: transparent !important }')
  for (const root of roots) {
    root.adoptedStyleSheets.push(sheet)
    dropText(root, expressions)
    for (const animation of root.getAnimations()) {
      if (animation.effect?.getComputedTiming().endTime === Infinity) animation.cancel()
      else if (animation.playbackRate !== 0) animation.finish()
    }
  }
  // Taken out of the layout, since an advert of another height would move all below it.
  for (const part of matchesOf(ignore)) part.setAttribute('style', 'display: none !important')
}
