import { liteAdaptor } from '@mathjax/src/js/adaptors/liteAdaptor.js'
import { LiteElement } from '@mathjax/src/js/adaptors/lite/Element.js'
import { HTMLHandler } from '@mathjax/src/js/handlers/html/HTMLHandler.js'
import { TeX } from '@mathjax/src/js/input/tex.js'
import '@mathjax/src/js/input/tex/ams/AmsConfiguration.js'
import '@mathjax/src/js/input/tex/boldsymbol/BoldsymbolConfiguration.js'
import '@mathjax/src/js/input/tex/cancel/CancelConfiguration.js'
import '@mathjax/src/js/input/tex/color/ColorConfiguration.js'
import '@mathjax/src/js/input/tex/newcommand/NewcommandConfiguration.js'
import '@mathjax/src/js/input/tex/textmacros/TextMacrosConfiguration.js'
import { SVG } from '@mathjax/src/js/output/svg.js'
import { MathJaxTexFont } from '@mathjax/mathjax-tex-font/js/svg.js'
import { HandError, messageOf } from './errors'

const MAX_LATEX_CHARS = 4000

/** Sizes are in em, so multiply them by the font size. */
export interface Formula {
  /** One `<svg>` element that needs no font, style sheet or id, and is drawn in `currentColor`. */
  svg: string
  /** Its `viewBox` and its children, to place it in another picture. */
  viewBox: string
  body: string
  width: number
  height: number
  /** How far it reaches below the baseline. */
  depth: number
}

const PACKAGES = ['base', 'ams', 'boldsymbol', 'cancel', 'color', 'newcommand', 'textmacros']
const UNITS_PER_EM = 1000
const DRAWING =
  /^(?:d|transform|[xy][12]?|r[xy]?|c[xy]|width|height|points|viewBox|fill|stroke(?:-\w+)?|font-(?:size|style|weight|family))$/
const RULE = { 'stroke-width': '70', fill: 'none' }

const adaptor = liteAdaptor()
const handler = new HTMLHandler(adaptor)
const output = new SVG({ fontData: MathJaxTexFont, fontCache: 'none', linebreaks: { inline: false } })

/** `\mmlToken` and `\color` can set links, styles and addresses, so only what draws is kept. */
function keepDrawing(node: LiteElement): void {
  const { attributes } = node
  // MathJax leaves a table's rules to its style sheet.
  const isRule = 'data-line' in attributes || 'data-frame' in attributes
  const kept = Object.entries(attributes).filter(([name, value]) => DRAWING.test(name) && !/url|\\/i.test(`${value}`))
  node.attributes = { ...(isRule && RULE), ...Object.fromEntries(kept) }
  if (node.kind === 'a') node.kind = 'g'
  for (const child of node.children) if (child instanceof LiteElement) keepDrawing(child)
}

function typeset(latex: string, display: boolean): LiteElement {
  if (latex.length > MAX_LATEX_CHARS) throw new Error(`It has more than ${MAX_LATEX_CHARS} characters`)
  // A parser of its own, so that no macro or label reaches the next formula.
  const input = new TeX({
    packages: PACKAGES,
    formatError: (_: unknown, { message }: { message: string }) => {
      throw new Error(message)
    },
  })
  // A numbered equation would fill its container's width, and a picture has none.
  const unnumbered = latex.replaceAll(/\\tag\*?\s*\{([^{}]*)\}/g, String.raw`\qquad\text{($1)}`)
  const page = handler.create('', { InputJax: input, OutputJax: output })
  const container: unknown = page.convert(unnumbered, { display })
  const root = container instanceof LiteElement && container.children[0]
  if (root instanceof LiteElement && root.attributes.viewBox) return root
  throw new Error('It has no size of its own')
}

/** Typesets LaTeX without a DOM. This module is large, so import it lazily. */
export function renderLatex(latex: string, { display = true } = {}): Formula {
  try {
    const root = typeset(latex, display)
    keepDrawing(root)
    const viewBox = String(root.attributes.viewBox)
    const [, top = 0, width = 0, height = 0] = viewBox.split(' ').map((units) => Number(units) / UNITS_PER_EM)
    const body = root.children
      .map((child) => (child instanceof LiteElement ? adaptor.serializeXML(child) : ''))
      .join('')
    const size = `width="${width.toFixed(3)}em" height="${height.toFixed(3)}em"`
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="${viewBox}" overflow="visible">${body}</svg>`
    return { svg, viewBox, body, width, height, depth: height + top }
  } catch (error) {
    throw new HandError('invalid_input', `The formula can't be read: ${messageOf(error)}.`, {
      remedy: 'Correct its LaTeX.',
    })
  }
}
