export const phrases = {
  '{} is not a site.': '$1 不是网站。',
  "{} covers other people's sites.": '$1 包含他人的网站。',
  'Give a host, such as example.com, which covers its subdomains.': '请填写域名，如 example.com，其子域名也包含在内。',
  'No site is given.': '没有填写网站。',
  "A Space's list holds at most {} sites.": '一个空间最多允许 $1 个网站。',
  'That is not the seed of time-based one-time codes.': '这不是动态验证码的密钥。',
  'Give the key that the site shows beside its QR code, or the otpauth://totp/ address in that code.':
    '请填写网站在二维码旁显示的密钥，或二维码中的 otpauth://totp/ 地址。',
  'This system has no keyring in which to keep a secret.': '此系统没有可保存密钥的钥匙串。',
  'There is no secret named {}.': '没有名为 $1 的密钥。',
  'The secret {} comes from the environment.': '密钥 $1 来自环境变量。',
  'The secret {} may not go to {}: it is for {}.': '密钥 $1 不能用于 $2，它只用于 $3。',
  'The secret {} may not go to {}: it is tied to no site.': '密钥 $1 不能用于 $2，它没有绑定任何网站。',
  'The secret {} gives one-time codes, which can only be typed.': '密钥 $1 用于生成动态验证码，只能输入到页面中。',
  'The secret {} is encrypted, and the keyring is locked or has changed.': '密钥 $1 已加密，而钥匙串已锁定或已更换。',
  'Unlock the keyring and restart, or set the secret again.': '请解锁钥匙串后重启，或重新设置该密钥。',
  "Can't load {}: it is not among this Space's allowed sites.": '无法加载 $1：它不在此空间允许的网站之列。',
  "The action was done, but it can't {} {}: it is not among this Space's allowed sites.":
    '操作已完成，但无法打开 $2：它不在此空间允许的网站之列。',
  '`hand space sites` lists them. If it belongs there, the person can add it.':
    '如有需要，可将它加入此空间允许的网站。',
}
