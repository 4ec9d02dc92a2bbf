import { session } from 'electron'

/** For the app's own requests. Unlike Node's, it follows the system's proxy and certificates. It has no Space's login. */
export const appFetch = (url: string, init: RequestInit): Promise<Response> =>
  session.fromPartition('app-requests').fetch(url, init)
