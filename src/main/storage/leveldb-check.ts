// Chromium keeps local storage in a LevelDB, and deletes one that it can't open. This finds that damage first.
// The formats are those of LevelDB's doc/log_format.md and db/version_edit.cc.
import { closeSync, fstatSync, openSync, readdirSync, readFileSync, readSync } from 'node:fs'
import { join } from 'node:path'

const BLOCK = 32_768
const HEADER = 7
const [WHOLE, FIRST, LAST] = [1, 2, 4]
const CHECKSUM_MASK = 0xa282ead8
const TABLE_END = Buffer.from('57fb808b247547db', 'hex')

/** What follows each tag of a manifest: `n` is a number, and `t` a text with its length before it. */
const FIELDS: Record<number, string> = { 1: 't', 2: 'n', 3: 'n', 4: 'n', 5: 'nt', 6: 'nn', 7: 'nnntt', 9: 'n' }
const [LOG_NUMBER, DELETED_TABLE, NEW_TABLE] = [2, 6, 7]

class Damage extends Error {}

const CRC32C = Int32Array.from({ length: 256 }, (_, sum) => {
  for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0x82f63b78 : 0)
  return sum
})

function checksumOf(bytes: Buffer): number {
  let sum = -1
  for (let at = 0; at < bytes.length; at++) sum = (sum >>> 8) ^ (CRC32C[(sum ^ (bytes[at] ?? 0)) & 0xff] ?? 0)
  return (((~sum >>> 15) | (~sum << 17)) + CHECKSUM_MASK) >>> 0
}

/** The records of a manifest. A last one that is cut short is what a kill leaves, and no damage. */
function recordsOf(path: string): Buffer[] {
  const file = readFileSync(path)
  const records: Buffer[] = []
  let pieces: Buffer[] = []
  for (let start = 0; start < file.length; start += BLOCK) {
    const block = file.subarray(start, start + BLOCK)
    for (let at = 0; at + HEADER <= block.length;) {
      const [length, type] = [block.readUInt16LE(at + 4), block.readUInt8(at + 6)]
      const end = at + HEADER + length
      if (type === 0 && length === 0) break
      if (type > LAST || end > BLOCK) throw new Damage()
      if (end > block.length) break
      if (checksumOf(block.subarray(at + 6, end)) !== block.readUInt32LE(at)) throw new Damage()
      if (type === WHOLE || type === FIRST) pieces = []
      pieces.push(block.subarray(at + HEADER, end))
      if (type === WHOLE || type === LAST) records.push(Buffer.concat(pieces))
      at = end
    }
  }
  return records
}

/** The numbers of the tables in use. A kill may have left others half written. */
function tablesIn(manifest: string): Set<number> {
  const bytes = Buffer.concat(recordsOf(manifest))
  let at = 0
  function number(): number {
    const byte = bytes[at++] ?? 0
    return byte < 128 ? byte : byte - 128 + 128 * number()
  }
  let namesLog = false
  const tables = new Set<number>()
  while (at < bytes.length) {
    const tag = number()
    const [, table = 0] = Array.from(FIELDS[tag] ?? '', (kind) => {
      const value = number()
      if (kind === 't') at += value
      return value
    })
    namesLog ||= tag === LOG_NUMBER
    if (tag === DELETED_TABLE) tables.delete(table)
    if (tag === NEW_TABLE) tables.add(table)
  }
  if (!namesLog) throw new Damage()
  return tables
}

function checkTable(path: string): void {
  const file = openSync(path, 'r')
  const end = Buffer.alloc(TABLE_END.length)
  readSync(file, end, { position: Math.max(0, fstatSync(file).size - end.length) })
  closeSync(file)
  if (!end.equals(TABLE_END)) throw new Damage()
}

/**
 * For a database that nobody has open. It does not see a changed byte inside a table. A damaged log doesn't count:
 * Chromium skips the bad part and keeps the rest, which is more than setting it all aside would.
 */
export function isDamagedLevelDb(folder: string): boolean {
  const names = readdirSync(folder)
  // It holds nothing yet.
  if (!names.some((name) => /^\d+\.(?:log|ldb)$/.test(name))) return false
  try {
    const manifest = /^(MANIFEST-\d+)\n$/.exec(readFileSync(join(folder, 'CURRENT'), 'latin1'))?.[1]
    if (!manifest) return true
    for (const table of tablesIn(join(folder, manifest)))
      checkTable(join(folder, `${String(table).padStart(6, '0')}.ldb`))
    return false
  } catch (error) {
    if (error instanceof Damage || (error as NodeJS.ErrnoException).code === 'ENOENT') return true
    throw error
  }
}
