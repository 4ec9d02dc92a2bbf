import { z } from 'zod'
import { inputSchema, type Parameter, type Wording } from '../../shared/template-parameters'

const TYPES = [
  'text',
  'textarea',
  'secret',
  'url',
  'urls',
  'number',
  'boolean',
  'select',
  'json',
  'selector',
  'selectors',
  'file',
  'folder',
  'output',
] as const
const MAX_INPUTS = 50

const text = z.string().max(2000)
const same = (words: string): Wording => ({ en: words, zh: words })
const wording = z.union([text.transform(same), z.strictObject({ en: text, zh: text })], {
  error: 'expected a text, or { en = "…", zh = "…" }',
})

const declaredInput = z
  .strictObject({
    name: z.string().regex(/^\p{L}[\p{L}\p{N}_-]{0,99}$/u, 'expected a letter, then letters, digits, _ and -'),
    type: z.enum(TYPES).default('text'),
    label: wording.optional(),
    help: wording.default(same('')),
    required: z.boolean().optional(),
    default: z.json().optional(),
    options: z.array(text.min(1)).min(1).max(500).optional(),
  })
  .refine(({ type, options }) => (type === 'select') === (options !== undefined), {
    path: ['options'],
    error: 'a select, and only a select, has options',
  })
  .transform(({ label, required, options, ...input }): Parameter => ({
    ...input,
    label: label ?? same(input.name),
    required: required ?? (input.default === undefined && input.type !== 'boolean'),
    options: options?.map((value) => ({ value, label: same(value) })),
  }))
  .refine((input) => input.default === undefined || inputSchema([input]).safeParse({}).success, {
    path: ['default'],
    error: 'it does not fit the type',
  })

/** The `[[hand.inputs]]` of an own Hand, as the fields of its form. */
export const declaredInputs = z
  .array(declaredInput)
  .max(MAX_INPUTS)
  .check(({ value, issues }) => {
    const twin = value.findIndex(({ name }, index) => value.findIndex((other) => other.name === name) < index)
    if (twin >= 0) issues.push({ code: 'custom', path: [twin, 'name'], message: 'it is declared twice', input: value })
  })
