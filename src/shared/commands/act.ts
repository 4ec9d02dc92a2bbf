import { z } from 'zod'
import { typedText } from '../secrets'
import { dialogInfo } from '../spaces'
import { args, defineCommand, filePath, NAVIGATION_TIMEOUT, target } from './define'

/** What an action set off. Each is there only if it happened. */
const effects = z.object({
  navigated: z
    .object({ url: z.string(), status: z.number().optional(), inFrame: z.literal(true).optional() })
    .optional(),
  dialog: dialogInfo.optional(),
  newTab: z.object({ tabId: z.string(), url: z.string() }).optional(),
  download: z.object({ name: z.string(), path: z.string() }).optional(),
})
export type Effects = z.infer<typeof effects>

const action = { group: 'Act', result: effects, effects: ['acts'] } as const

const modifiers = z.array(z.enum(['Alt', 'Control', 'Meta', 'Shift', 'ControlOrMeta'])).default([])
export type Modifier = z.infer<typeof modifiers>[number]

const button = z.enum(['left', 'right', 'middle']).default('left')
export type MouseButton = z.infer<typeof button>

/** Numbers are what a spreadsheet's cells often are. */
const text = z.union([z.string(), z.number().transform(String)], { error: 'expected text' })

export const actCommands = {
  click: defineCommand({
    ...action,
    summary: 'Clicks an element or a point.',
    args: args({ target, button, modifiers }),
    positional: ['target'],
  }),
  doubleClick: defineCommand({
    ...action,
    summary: 'Double-clicks an element or a point.',
    args: args({ target, modifiers }),
    positional: ['target'],
  }),
  hover: defineCommand({
    ...action,
    summary: 'Moves the pointer over an element or a point.',
    args: args({ target }),
    positional: ['target'],
  }),
  fillInput: defineCommand({
    ...action,
    summary: 'Replaces the content of a field or an editor, and fails if it did not take the text.',
    args: args({ target, text: typedText }),
    positional: ['target', 'text'],
    verb: 'fill',
  }),
  typeText: defineCommand({
    ...action,
    summary: 'Types into whatever has the focus, one key for each character.',
    args: args({ text: typedText }),
    positional: ['text'],
    verb: 'type',
  }),
  pressKey: defineCommand({
    ...action,
    summary: 'Presses a key or a combination, such as Enter or Control+A.',
    args: args({ key: z.string().min(1) }),
    positional: ['key'],
    verb: 'press',
  }),
  selectOption: defineCommand({
    ...action,
    summary: 'Chooses by label or value in a select, a combobox or a listbox. A list chooses several.',
    args: args({ target, labelOrValue: z.union([text, z.array(text)], { error: 'expected text or a list of texts' }) }),
    positional: ['target', 'labelOrValue'],
    verb: 'select',
  }),
  setChecked: defineCommand({
    ...action,
    summary: 'Turns a checkbox, a radio button or a switch on or off.',
    args: args({ target, on: z.boolean().default(true) }),
    positional: ['target', 'on'],
    verb: 'check',
  }),
  uploadFile: defineCommand({
    ...action,
    summary: 'Gives files to a file input, its label, or the button that opens the chooser.',
    args: args({
      target,
      paths: z.union([filePath, z.array(filePath)], { error: 'expected a path or a list of paths' }),
    }),
    positional: ['target', 'paths'],
    paths: { paths: 'read' },
    verb: 'upload',
  }),
  download: defineCommand({
    ...action,
    summary: 'Clicks an element and saves the file that it gives in a folder, overwriting nothing.',
    args: args({
      target,
      folder: filePath,
      name: z.string().min(1).optional().describe("The server's name unless given."),
      skipExisting: z.boolean().default(false).describe('Keep a file of that name instead of saving a second.'),
    }),
    positional: ['target', 'folder'],
    result: z.object({ path: z.string(), bytes: z.number(), skipped: z.literal(true).optional() }),
    paths: { folder: 'write' },
    timeout: NAVIGATION_TIMEOUT,
  }),
  dragAndDrop: defineCommand({
    ...action,
    summary: 'Drags from the centre of one element to the centre of another.',
    args: args({ from: target, to: target }),
    positional: ['from', 'to'],
    verb: 'drag',
  }),
  scroll: defineCommand({
    ...action,
    summary: "Scrolls the target's scroller, or the page's, by x and y pixels, and tells how far it moved.",
    args: args({ target: target.optional(), x: z.number().default(0), y: z.number().default(0) }),
    result: effects.extend({ moved: z.object({ x: z.number(), y: z.number() }).optional() }),
  }),
  handleDialog: defineCommand({
    ...action,
    summary: 'Answers the open alert, confirm or prompt.',
    args: args({ accept: z.boolean().default(true), text: typedText.optional() }),
    verb: 'dialog',
  }),
}
