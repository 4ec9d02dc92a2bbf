import type { Routes } from '../support/fixtures.ts'
import { formOf, PASSWORD, reply, SIGN_IN_FORM } from '../tasks/support.ts'

export const CODE_FORM = `<p>Enter the code from your authenticator.</p>
  <form method="post" action="/code"><input name="code" autocomplete="one-time-code"><button>Verify</button></form>`

/** A site that asks for a code after the password, with `codePage`. */
export const codePortal = (isRight: (code: string) => boolean, codePage = CODE_FORM): Routes => ({
  '/login': SIGN_IN_FORM,
  '/session': async (request, response) =>
    reply(response, (await formOf(request)).get('pass') === PASSWORD ? codePage : '<p>Wrong password</p>'),
  '/code': async (request, response) => {
    const code = (await formOf(request)).getAll('code').join('')
    if (isRight(code)) reply(response, '', 303, { location: '/', 'set-cookie': 'session=1; Path=/' })
    else reply(response, `<p role="alert">Invalid code</p>${codePage}`)
  },
  '/': (request, response) => reply(response, request.headers.cookie ? '<h1>Orders</h1>' : SIGN_IN_FORM),
})

export const signingIn = (base: string, credentials: object = {}) => ({
  loginUrl: `${base}/login`,
  credentials: { username: 'ada', password: PASSWORD, ...credentials },
  actions: [{ action: 'readText', target: 'h1', as: 'heading' }],
})
