import { existsSync, statSync } from 'node:fs'
import { readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { HandError } from '../../shared/errors'
import type { CallerKind } from '../../shared/spaces'
import { MAX_SITE_BYTES, MAX_SITES } from '../../shared/workspace'
import { writeWhole } from '../files/write'
import { fileOfSite, siteNamed, siteOfFile } from './sites'
import { checkSize, mergeEdit, readSmallText, Turns, withLastLineEnd, withPlainLineEnds } from './text-files'

/** The first line of an exported file. */
const TITLE = /^\s*#\s*Notes on\s+([^\s.:]*[.:]\S+|localhost)[^\S\n]*(?:\n|$)/i
const NOTE_START = /^- \d{4}-\d\d-\d\d, \w+: /gm
const BEFORE_NOTE = new RegExp(`(?=${NOTE_START.source})`, 'm')
/** An exported file has a title too, and may have been saved again as UTF-16. */
const MAX_IMPORT_BYTES = 4 * MAX_SITE_BYTES

/** A list item. Its further lines are indented, so that none passes for a note of another author. */
function noteOf(text: string, author: CallerKind): string {
  const today = new Date().toLocaleDateString('sv')
  const body = withPlainLineEnds(text).replaceAll('\0', '')
  return `- ${today}, ${author}: ${body.replaceAll(/[\n\u2028\u2029](?!\n)/g, '\n  ')}`
}

/** What two notes share if they say the same, whoever wrote them and when. */
const gistOf = (text: string): string => text.replaceAll(NOTE_START, '').replaceAll(/\s+/g, ' ').trim()

/** `notes`, followed by each part of `more` that they don't have yet. */
export function withNew(notes: string, more: string): string {
  const known = new Set(notes.split(BEFORE_NOTE).map(gistOf)).add('')
  const lines = `\n${notes}\n`
  const isWithin = (part: string): boolean => lines.includes(`\n${part.trim()}\n`)
  const fresh = more.split(BEFORE_NOTE).filter((part) => !known.has(gistOf(part)) && !isWithin(part))
  if (fresh.length === 0) return notes
  const added = fresh.join('').replace(/^\s*\n/, '')
  const gap = notes && added.search(BEFORE_NOTE) !== 0 ? '\n' : ''
  return `${withLastLineEnd(notes)}${gap}${added.trimEnd()}\n`
}

/** Each site's notes, as one Markdown file in `folder`. */
export class Learnings {
  readonly #turns = new Turns()

  constructor(
    private readonly folder: string,
    private readonly onChange: () => void,
  ) {}

  /** Every navigation asks this. One look at the disk also sees files that an editor has written or emptied. */
  has(site: string): boolean {
    const path = this.#pathOf(site)
    // Unlike statSync, existsSync never throws, and a navigation must not fail over its notes.
    return existsSync(path) && Boolean(statSync(path, { throwIfNoEntry: false })?.size)
  }

  async sites(): Promise<string[]> {
    const files = existsSync(this.folder) ? await readdir(this.folder, { recursive: true }) : []
    return files.flatMap((file) => siteOfFile(file) ?? []).sort()
  }

  async read(site: string): Promise<string> {
    return (await readSmallText(this.#pathOf(site), MAX_SITE_BYTES)) ?? ''
  }

  /** Gives `false` if the site already has that note. */
  add(site: string, text: string, author: CallerKind): Promise<boolean> {
    return this.#change(site, (notes) => withNew(notes, noteOf(text, author)))
  }

  /** Saves a person's edit of `base`. Notes with no text are deleted. */
  async edit(site: string, base: string, text: string): Promise<void> {
    await this.#change(site, (notes) => mergeEdit(base, text, notes))
  }

  async export(site: string, path: string): Promise<void> {
    const notes = await this.read(site)
    if (!notes)
      throw new HandError('invalid_input', `${site} has no notes.`, { remedy: 'Choose a site that has some.' })
    await writeWhole(path, `# Notes on ${site}\n\n${notes}`)
  }

  /** The notes go to `site`, or else to the site that the file names. */
  async import(path: string, site?: string): Promise<{ host: string; added: boolean }> {
    const text = await readSmallText(path, MAX_IMPORT_BYTES)
    if (text === undefined) throw new HandError('invalid_input', `Can't read ${path}: there is no such file.`)
    const [title = '', named] = TITLE.exec(text) ?? []
    const more = text.slice(title.length)
    if (!more.trim()) throw new HandError('invalid_input', `${path} has no notes.`)
    const host = site ?? (named && siteNamed(named))
    if (!host) {
      throw new HandError('invalid_input', `${path} does not name its site.`, {
        field: 'host',
        remedy: 'Choose the site, or begin the file with a line such as: # Notes on example.com',
      })
    }
    return { host, added: await this.#change(host, (notes) => withNew(notes, more)) }
  }

  #change(site: string, change: (notes: string) => string): Promise<boolean> {
    return this.#turns.take(async () => {
      const notes = await this.read(site)
      const changed = change(notes).toWellFormed()
      if (changed === notes) return false
      checkSize(`The notes on ${site}`, Buffer.byteLength(changed), MAX_SITE_BYTES)
      if (!notes && (await this.sites()).length >= MAX_SITES) {
        throw new HandError('invalid_input', `${MAX_SITES} sites have notes, which is the most.`, {
          remedy: 'Remove what is no longer needed.',
        })
      }
      if (changed.trim()) await writeWhole(this.#pathOf(site), changed)
      else await rm(this.#pathOf(site), { force: true })
      this.onChange()
      return true
    })
  }

  #pathOf(site: string): string {
    return join(this.folder, fileOfSite(site))
  }
}
