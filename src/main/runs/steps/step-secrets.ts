import { parseAddress } from '../../../shared/address'
import { type CommandName, specOf } from '../../../shared/commands/catalogue'
import { isText } from '../../../shared/dotted-paths'
import type { SecretReference } from '../../../shared/secrets'
import type { CallContext } from '../../commands/call'
import type { Gate } from '../../gate/gate'
import type { Secrets } from '../../gate/secrets/secrets'

type Args = Record<string, unknown>

const NO_SITE = 'about:blank'

function destinationOf(action: CommandName, { url }: Args, { cursor }: CallContext): string {
  if (isText(url)) return parseAddress(url).href
  const { group, effects } = specOf(action)
  return ((group === 'Act' || effects.includes('runsCode')) && cursor.heldTab?.url) || NO_SITE
}

/** Secrets for what is not typed: an address, an option, a script. Each goes only to its own sites. */
export class StepSecrets {
  constructor(private readonly parts: { secrets: Secrets; gate: Gate }) {}

  /** Throws `setup_needed` if there is none of that name. */
  check(name: string): void {
    this.parts.secrets.check(name)
  }

  /** Its value, for a page at `address`. Without one, the value is itself an address. */
  reveal(context: CallContext, { secret }: SecretReference, address?: string): string {
    this.parts.gate.require(context, 'secrets.use')
    return this.parts.secrets.reveal(secret, context, (value) => address ?? parseAddress(value).href)
  }

  /** Gives what `build` makes of some secrets, unless the step would take one of them elsewhere. */
  fill(context: CallContext, action: CommandName, build: (secret: (name: string) => string) => Args): Args {
    const used = new Set<string>()
    const args = build((name) => {
      used.add(name)
      return this.parts.secrets.forApp(name)
    })
    for (const secret of used) this.reveal(context, { secret }, destinationOf(action, args, context))
    return args
  }
}
