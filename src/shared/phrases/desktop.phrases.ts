export const phrases = {
  'The system will not start this copy of Browser Hand at login.': '系统无法在登录时启动这份 Browser Hand。',
  'Add the command "hand start" to the login items in the settings of your system.':
    '请在系统设置的登录项中添加命令“hand start”。',
}
