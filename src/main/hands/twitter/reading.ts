import type { TweetV2, UserV2 } from 'twitter-api-v2'
import { HandError } from '../../../shared/errors'
import type { Post } from '../../../shared/twitter'
import type { Api } from './api'

export const FIELDS = {
  'tweet.fields': 'created_at,public_metrics,entities,note_tweet,referenced_tweets,attachments',
  expansions: 'author_id',
}
const ESCAPES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>' }

/** X tells of what it can't find or show in `errors`, with HTTP 200. */
export interface Reply<Data> {
  data?: Data
  includes?: { users?: UserV2[] }
  meta?: { next_token?: string }
  errors?: { title?: string; detail?: string; type?: string }[]
}

/** X's guides and its OpenAPI description name three fields differently, so both names are read. */
export interface Tweet extends TweetV2 {
  note_post?: TweetV2['note_tweet']
  referenced_posts?: TweetV2['referenced_tweets']
  public_metrics?: TweetV2['public_metrics'] & { repost_count?: number }
}

export const repliedTo = (tweet: Tweet): string | undefined =>
  (tweet.referenced_tweets ?? tweet.referenced_posts)?.find(({ type }) => type === 'replied_to')?.id

export const refusalIn = ({ errors }: Reply<unknown>): HandError =>
  new HandError('invalid_input', `X answered: ${errors?.[0]?.detail ?? 'nothing that can be read'}`, {
    remedy: 'Correct the input.',
  })

export const urlOf = (id: string, author = 'i'): string => `https://x.com/${author}/status/${id}`

/** Whole, and with links as they were written. */
export function textOf(tweet: Tweet): string {
  const { text, entities } = tweet.note_tweet ?? tweet.note_post ?? tweet
  const links = new Map(entities?.urls?.map(({ url, expanded_url }) => [url, expanded_url]))
  return text.replaceAll(/&(?:amp|lt|gt);|https:\/\/t\.co\/\w+/g, (part) => ESCAPES[part] ?? links.get(part) ?? part)
}

export function postOf(tweet: Tweet, { includes }: Reply<unknown>): Post {
  const { id, created_at: time, public_metrics: counts } = tweet
  const author = includes?.users?.find((user) => user.id === tweet.author_id)?.username
  return {
    id,
    time,
    author,
    text: textOf(tweet),
    url: urlOf(id, author),
    likes: counts?.like_count,
    reposts: counts?.retweet_count ?? counts?.repost_count,
    replies: counts?.reply_count,
  }
}

/** The account of the keys, unless one is named. */
export async function userNamed(api: Api, name?: string): Promise<UserV2> {
  const reply: Reply<UserV2> = await api.call((client) => (name ? client.userByUsername(name) : client.me()))
  if (!reply.data) throw refusalIn(reply)
  return reply.data
}

/** The newest first. It asks for no more than `wanted`, where X allows so few. */
export async function* pagesOf(api: Api, path: string, query: Record<string, string>, wanted = Infinity) {
  const [tokenName, least] = path.includes('search') ? ['next_token', 10] : ['pagination_token', 5]
  const followed = new Set<string | undefined>()
  for (let token: string | undefined, left = wanted; left > 0 && !followed.has(token);) {
    followed.add(token)
    const page = { ...FIELDS, ...query, max_results: Math.max(least, Math.min(100, left)), [tokenName]: token }
    const reply = await api.call((client) => client.get<Reply<TweetV2[]>>(path, page))
    if (!reply.data && !reply.meta) throw refusalIn(reply)
    yield { ...reply, data: reply.data ?? [] }
    left -= reply.data?.length ?? 0
    token = reply.meta?.next_token
  }
}
