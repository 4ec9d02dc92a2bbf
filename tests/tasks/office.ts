import { text } from 'node:stream/consumers'
import { serve } from '../support/serve.ts'

/** A back office that takes orders. It takes the order "hang" too, but never answers. */
export async function openOffice() {
  const site = await serve({
    '/': ({ url = '' }, response) => {
      const form = `<form method=post action=/orders><input name=order><input name=count><button>${url.split('=')[1]}</button></form>`
      response.writeHead(200, { 'content-type': 'text/html' }).end(office.isSignedOut ? 'Signed out' : form)
    },
    '/orders': async (request, response) => {
      const order = [...new URLSearchParams(await text(request)).values()].join('×')
      office.orders.push(order)
      if (!order.startsWith('hang'))
        response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(`<h1>Got ${order}</h1>`)
    },
  })
  const office = {
    orders: [] as string[],
    isSignedOut: false,
    close: site.close,
    /** `button` names the one that sends the form. */
    task: (button: string) => ({
      id: 'order',
      parameters: [
        { name: 'order', label: 'Order no.' },
        { name: 'count', type: 'number' },
      ],
      steps: [
        { action: 'gotoAndWait', url: `${site.base}/?button=${button}` },
        { action: 'fillInput', target: '[name=order]', text: '{{order}}', timeout: 1 },
        { action: 'fillInput', target: '[name=count]', text: '{{count}}' },
        { action: 'click', target: 'button' },
        { action: 'readText', target: 'h1', as: 'receipt' },
      ],
    }),
  }
  return office
}

export type Office = Awaited<ReturnType<typeof openOffice>>
