/** The fields of each kind of channel, and the address that they make. */
import { ADDRESSES, type ChannelAddress, type ChannelKind, type Guarded } from '../../shared/alerts'

export type ChannelField = 'url' | 'secret' | 'token' | 'to' | 'host' | 'port' | 'user' | 'password' | 'from'
export type ChannelDraft = Partial<Record<ChannelField | 'security', string>>

export const FORMS: Record<ChannelKind, { fields: ChannelField[]; example?: string }> = {
  webhook: { fields: ['url', 'secret'], example: 'https://example.com/hook' },
  email: { fields: ['to', 'host', 'port', 'user', 'password', 'from'] },
  ntfy: { fields: ['url', 'token'], example: 'https://ntfy.sh/my-topic' },
  slack: { fields: ['url'], example: 'https://hooks.slack.com/services/…' },
  feishu: { fields: ['url', 'secret'], example: 'https://open.feishu.cn/open-apis/bot/v2/hook/…' },
  dingtalk: { fields: ['url', 'secret'], example: 'https://oapi.dingtalk.com/robot/send?access_token=…' },
  wecom: { fields: ['url'], example: 'https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=…' },
}

function guarded(text: string | undefined): Guarded | undefined {
  const secret = /^\{\{\s*secret\.([\w-]+)\s*\}\}$/.exec(text ?? '')?.[1]
  return secret ? { secret } : text
}

/** The address, or else the fields that are wrong. */
export function readDraft(kind: ChannelKind, draft: ChannelDraft): { address?: ChannelAddress; faults: unknown[] } {
  const read = (field: ChannelField): string | undefined =>
    (FORMS[kind].fields.includes(field) && draft[field]?.trim()) || undefined
  const smtp = {
    host: read('host'),
    port: read('port') && Number(read('port')),
    security: draft.security || undefined,
    user: read('user'),
    password: guarded(draft.password || undefined),
    from: read('from'),
  }
  const address =
    kind === 'email'
      ? { email: (read('to') ?? '').split(/[\s,;，；]+/).filter(Boolean), smtp }
      : { [kind]: guarded(read('url') ?? ''), secret: guarded(read('secret')), token: guarded(read('token')) }
  const { data, error } = ADDRESSES[kind].safeParse(JSON.parse(JSON.stringify(address)))
  const fieldAt = ([key, inner]: PropertyKey[]): unknown =>
    key === 'smtp' ? inner : key === 'email' ? 'to' : key === kind ? 'url' : key
  return { address: data, faults: error?.issues.map(({ path }) => fieldAt(path)) ?? [] }
}
