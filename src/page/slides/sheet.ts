import type { Manuscript, Section } from '../../shared/slides'

const MAX_HEADING_PX = { cover: 320, plain: 170 }
const LEAST_HEADING_PX = 26
const SHORT_HEADING_CHARS = 60

export function element<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  className = '',
  ...content: (Node | string)[]
) {
  const made = document.createElement(name)
  if (className) made.className = className
  made.append(...content)
  return made
}

export const heightOf = (node: Element): number => node.getBoundingClientRect().height

/** One slide while it is filled. It is alone in the document, so that measuring it is quick. */
export class Sheet {
  readonly heading = element('h1')
  readonly flow = element('div', 'flow')
  readonly #body = element('div', 'body', this.flow)
  readonly root = element('section', 'slide', this.heading, this.#body)
  /** The whole of a heading that had to be shortened. */
  readonly longHeading: HTMLElement | undefined

  constructor({ heading, isCover }: Section, { theme, language }: Manuscript) {
    this.root.lang = language
    this.root.classList.add(theme, isCover ? 'cover' : 'plain')
    this.heading.dir = this.flow.dir = 'auto'
    this.heading.innerHTML = heading
    document.body.replaceChildren(this.root)
    if (!this.#fitHeading(MAX_HEADING_PX[isCover ? 'cover' : 'plain'])) {
      this.longHeading = element('p', '', ...this.heading.childNodes)
      this.heading.append(`${Array.from(this.longHeading.textContent).slice(0, SHORT_HEADING_CHARS).join('')}…`)
    }
    this.flow.style.setProperty('--room', `${Math.floor(this.room)}px`)
  }

  /** The height that the content may take. */
  get room(): number {
    return heightOf(this.#body)
  }

  get fits(): boolean {
    return heightOf(this.flow) <= this.room + 0.5 && this.flow.scrollWidth <= this.flow.clientWidth
  }

  set textSize(pixels: number) {
    this.flow.style.fontSize = `${pixels}px`
  }

  #fitHeading(most: number): boolean {
    for (let size = Number.parseFloat(getComputedStyle(this.heading).fontSize); heightOf(this.heading) > most;) {
      size -= 4
      if (size < LEAST_HEADING_PX) return false
      this.heading.style.fontSize = `${size}px`
    }
    return true
  }
}
