import { type Layout, type Manuscript, MAX_SLIDES, type Section, type Slide } from '../../shared/slides'
import { isHuge, Pouring } from './pour'
import { element, Sheet } from './sheet'
import { withFittingTables } from './tables'
import { textOf } from './texts'

/** In pixels. A section is set smaller to stay on one slide, and if none will do it is split. */
const TEXT_SIZES = [34, 30, 27, 24]
const SPLIT_TEXT_SIZE = 26
const MAX_INDENTS = 6
const WIDEST_BESIDE_TEXT = 2
const INDENTING = 'ul, ol, blockquote'

async function decodePictures(content: HTMLElement, broken: string[]): Promise<void> {
  for (const picture of content.querySelectorAll('img')) {
    await picture.decode().catch(() => {
      broken.push(picture.title)
      picture.replaceWith(element('span', 'missing', picture.alt || picture.title))
    })
    picture.removeAttribute('title')
  }
}

function prepare(content: HTMLElement): void {
  // The line breaks between blocks would count as content.
  for (const parent of [content, ...content.querySelectorAll(`${INDENTING}, li:has(> p), table, thead, tbody, tr`)])
    for (const child of Array.from(parent.childNodes)) if (child instanceof Text && !child.data.trim()) child.remove()
  for (const list of content.querySelectorAll('ol')) {
    for (const [at, item] of [...list.children].entries()) item.setAttribute('value', `${list.start + at}`)
    list.style.setProperty('--digits', `${String(list.start + list.children.length - 1).length}`)
  }
  // They all look alike, below the slide's own heading.
  for (const heading of content.querySelectorAll('h1, h2, h3, h4, h5, h6')) heading.ariaLevel = '2'
  for (const deep of content.querySelectorAll(`:is(${INDENTING}) `.repeat(MAX_INDENTS + 1))) deep.classList.add('deep')
  for (const item of content.querySelectorAll('li')) {
    const first = (item.querySelector(':scope > p:first-child') ?? item).firstChild
    if (first instanceof Text) first.data = first.data.replace(/^\[ \] /, '☐ ').replace(/^\[x\] /i, '☑ ')
  }
  for (const paragraph of content.querySelectorAll('p')) {
    if (paragraph.matches(':has(> img:only-child)') && !paragraph.textContent.trim()) paragraph.className = 'picture'
    if (paragraph.matches('blockquote > * + :last-child') && paragraph.textContent.startsWith('—'))
      paragraph.className = 'credit'
  }
}

const fitsAtSomeSize = (sheet: Sheet): boolean =>
  TEXT_SIZES.some((size) => {
    sheet.textSize = size
    return sheet.fits
  })

/** One picture with some text goes beside it. */
function fitsSideBySide(sheet: Sheet): boolean {
  const { flow } = sheet
  const blocks = [...flow.children]
  const [picture, ...more] = flow.querySelectorAll<HTMLImageElement>(':scope > .picture > img')
  const figure = picture?.parentElement
  if (!figure || more.length > 0 || blocks.length === 1 || flow.querySelector('pre, table')) return false
  if (picture.naturalWidth > picture.naturalHeight * WIDEST_BESIDE_TEXT) return false
  const words = element('div', 'words', ...blocks.filter((block) => block !== figure))
  flow.replaceChildren(...(blocks[0] === figure ? [figure, words] : [words, figure]))
  flow.classList.add('beside')
  if (fitsAtSomeSize(sheet) && words.scrollWidth <= words.clientWidth) return true
  flow.classList.remove('beside')
  flow.replaceChildren(...blocks)
  return false
}

function sheetsOf(section: Section, content: HTMLElement, manuscript: Manuscript): Sheet[] {
  const sheet = new Sheet(section, manuscript)
  const { flow, longHeading } = sheet
  sheet.textSize = SPLIT_TEXT_SIZE
  const blocks = [...(longHeading ? [longHeading] : []), ...content.cloneNode(true).childNodes].flatMap((block) =>
    withFittingTables(block, sheet),
  )
  if (!isHuge(content) && !longHeading) {
    flow.replaceChildren(...blocks)
    if (fitsSideBySide(sheet) || fitsAtSomeSize(sheet)) return [sheet]
  }
  if (section.isCover) return sheetsOf({ ...section, isCover: false }, content, manuscript)

  flow.replaceChildren()
  sheet.textSize = SPLIT_TEXT_SIZE
  const pouring = new Pouring(sheet, () => Object.assign(new Sheet(section, manuscript), { textSize: SPLIT_TEXT_SIZE }))
  for (const block of blocks) pouring.place(block)
  return pouring.sheets
}

const tidy = (text: string): string => text.replaceAll(/(?<!\s)\s*\n/g, '\n').trim()

export async function layOut(manuscript: Manuscript): Promise<Layout> {
  const brokenPictures: string[] = []
  const made: (Pick<Slide, 'notes' | 'continues'> & { sheet: Sheet })[] = []
  for (const section of manuscript.sections) {
    if (made.length > MAX_SLIDES) break
    const [heading, content] = [element('div'), element('div')]
    heading.innerHTML = section.heading
    content.innerHTML = section.body
    for (const part of [heading, content]) await decodePictures(part, brokenPictures)
    prepare(content)
    for (const [at, sheet] of sheetsOf({ ...section, heading: heading.innerHTML }, content, manuscript).entries())
      made.push({ sheet, notes: section.notes, continues: at > 0 })
  }
  const slides = made.map(({ sheet: { root, heading }, ...rest }, at) => {
    const number = element('span', '', `${at + 1} / ${made.length}`)
    root.append(element('footer', '', element('span', '', manuscript.title), number))
    const prose = tidy(
      textOf(root, `footer, pre, sup, .footnote, .math, .formula${rest.continues ? ', .slide > h1' : ''}`),
    )
    return { ...rest, html: root.outerHTML, title: tidy(textOf(heading)), text: tidy(textOf(root)), prose }
  })
  return { slides, brokenPictures }
}
