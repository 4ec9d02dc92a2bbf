import { spelledOut } from '../../shared/person-wording'
import { Section } from '../common/panel'

/** Whole lines where it can, so that a very long text is laid out only as it is scrolled to. */
const PIECES = /[^]{1,20000}(?:\n|$)|[^]{1,20000}/gu

/** A script or an input, whole. */
export function ExactText({ title, text }: { title: string; text: string }) {
  const pieces = spelledOut(text).match(PIECES) ?? []
  return (
    <Section title={title}>
      <pre className="rounded-lg border bg-sunken p-2.5 font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap select-text">
        {pieces.map((piece, index) => (
          <code
            key={index}
            className={`block ${index > 0 ? '[contain-intrinsic-height:auto_8000px] [content-visibility:auto]' : ''}`}
          >
            {piece}
          </code>
        ))}
      </pre>
    </Section>
  )
}
