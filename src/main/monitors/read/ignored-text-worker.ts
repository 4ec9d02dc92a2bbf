import { parentPort } from 'node:worker_threads'
import { patternOf } from '../../../shared/patterns'

export interface Erasure {
  texts: (string | null)[]
  patterns: string[]
}

parentPort?.on('message', ({ texts, patterns }: Erasure) => {
  const expressions = patterns.map(patternOf)
  const erase = (text: string): string => {
    const rest = expressions.reduce((left, expression) => left.replace(expression, ''), text)
    const lines = rest.split('\n').map((line) => line.replaceAll(/ +/g, ' ').trim())
    return rest === text ? text : lines.filter(Boolean).join('\n').toWellFormed()
  }
  parentPort?.postMessage(texts.map((text) => text && erase(text)))
})
