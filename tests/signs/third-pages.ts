import { each, mark, type Samples } from './measure.ts'

const floating = (label: string, name: string, reworded: string): string =>
  `<div class="form-floating mb-3"><input class="form-control" id="${name}Input" name="${name}" placeholder=" " data-target="fill">
   <label for="${name}Input" data-reworded="${reworded}">${label}</label></div>`

const passenger = (number: number): string =>
  `<div class="card" data-item><div class="card-header">Passenger ${number}</div><div class="card-body" data-any-order>
   <div class="mb-3"><label for="p${number}-name" data-reworded="Full name (required)">Full name</label><input id="p${number}-name" name="passengers[${number}][name]" data-target="fill"></div>
   <div class="mb-3"><label for="p${number}-doc" data-reworded="Passport no.">Passport number</label><input id="p${number}-doc" name="passengers[${number}][doc]" ${mark(number === 2, 'fill')}></div></div></div>`

const layuiItem = (label: string, name: string, reworded: string): string =>
  `<div class="layui-form-item"><label class="layui-form-label" data-reworded="${reworded}">${label}</label>
   <div class="layui-input-block"><input name="${name}" class="layui-input" autocomplete="off" data-target="fill"></div></div>`

/** Written after the second rules, which were then corrected for what they got wrong here. */
export const THIRD_PAGES: Samples = {
  contact: {
    html: `<h1>Contact us</h1><form><div data-any-order>${floating('Your name', 'name', 'Name')}${floating('Phone', 'phone', 'Mobile number')}${floating('Subject', 'subject', 'What is it about?')}</div>
      <div class="form-check"><input type="checkbox" id="copy" name="copy" data-target><label for="copy" data-reworded="Email me a copy">Send me a copy</label></div>
      <button type="submit" class="btn btn-primary" data-target data-reworded="Submit now" data-instead="Submit and subscribe">Submit</button></form>
      <footer><form><label>Your name <input name="reader"></label><button>Subscribe</button></form></footer>`,
  },
  booking: {
    html: `<h1>Who is travelling?</h1><form><div data-any-order>${passenger(1)}${passenger(2)}</div>
      <div class="d-flex" data-any-order><a href="/flights" class="btn" data-target data-reworded="← Back">Back</a> <button class="btn" id="next" data-target data-reworded="Continue" data-instead="Skip">Next</button></div></form>`,
  },
  members: {
    html: `<section><h2 data-reworded="Team members">Members</h2><table class="table"><thead><tr><th>Name</th><th>Email</th><th>Role</th><th>Last active</th><th></th></tr></thead><tbody>${each(
      [
        ['Kim Park', 'kim@example.com'],
        ['Kim Park', 'kim.park@example.com'],
        ['Noor Ali', 'noor@example.com'],
        ['Eli Stone', 'eli@example.com'],
      ],
      (
        [name, email],
        index,
      ) => `<tr data-item><td>${name}</td><td>${email}</td><td>Member</td><td data-later="Today">Monday</td>
        <td><button class="icon-btn" title="Edit" ${mark(index === 0)}>✎</button><button class="btn-link" data-instead="Reactivate" ${mark(index === 1 || index === 2)}>Suspend</button></td></tr>`,
    )}</tbody></table></section><nav class="pager"><a href="?page=1">1</a> <a href="?page=2" data-target>2</a> <a href="?page=2" rel="next" data-target data-reworded="Next ›">Next</a></nav>`,
  },
  files: {
    html: `<h1>Reports</h1><div class="list" data-any-order>${each(
      ['budget.xlsx', 'budget (1).xlsx', 'budget.xlsx.bak', 'minutes.pdf'],
      (
        file,
        index,
      ) => `<div class="flex items-center gap-2" data-item><span class="truncate">${file}</span> <span class="text-gray-500" data-later="3 hours ago">5 minutes ago</span>
        <button class="p-1" aria-label="Rename ${file}" ${mark(index === 1)}>✎</button><button class="p-1" data-instead="Unshare" ${mark(index % 3 === 0)}>Share</button></div>`,
    )}</div>`,
  },
  reviews: {
    html: `<h2>Waiting for moderation</h2><div data-any-order>${each(
      [
        ['Tess', 'Arrived late but works well.'],
        ['Tess', 'Second one broke in a week.'],
        ['Ravi', 'Just what I needed.'],
      ],
      (
        [author, text],
        index,
      ) => `<article class="review" data-item><header><b>${author}</b> <time data-later="2 days ago">1 day ago</time></header><p>${text}</p>
        <div class="btn-group" data-any-order><button data-instead="Approve all" ${mark(index < 2)}>Approve</button><button ${mark(index === 2)}>Hide</button></div></article>`,
    )}</div>`,
  },
  leave: {
    html: `<main><button>Discard</button></main><dialog open><h3 data-reworded="Leave the page?">Leave this page?</h3><p>Your draft has not been saved.</p>
      <label><input type="checkbox" data-target><span data-reworded="Don’t ask again">Don't ask again</span></label>
      <menu data-any-order><button value="stay" data-target>Keep editing</button><button value="leave" data-target data-reworded="Discard changes" data-instead="Discard all drafts">Discard</button></menu></dialog>`,
  },
  warehouse: {
    inFrame: true,
    html: `<div class="layui-card"><div class="layui-card-header" data-reworded="入库信息">入库</div><form class="layui-form"><div data-any-order>${layuiItem('供应商', 'supplier', '供应商名称')}${layuiItem('批次号', 'batch', '批次')}</div>
      <div data-any-order><button class="layui-btn" data-target data-reworded="立即提交" data-instead="提交并打印">提交</button><button class="layui-btn" type="reset">重置</button></div></form></div>
      <table class="layui-table"><thead><tr><th>货位</th><th>物料</th><th>库存</th><th>盘点数</th><th>操作</th></tr></thead><tbody>${each(
        [
          ['A-1', '螺丝 M4'],
          ['A-11', '螺丝 M4'],
          ['B-1', '垫片'],
        ],
        (
          [place, part],
          index,
        ) => `<tr data-item><td>${place}</td><td>${part}</td><td data-later="310">420</td><td><input size="4" ${mark(index === 0, 'fill')}></td>
          <td><button class="layui-btn" data-instead="解除锁定" ${mark(index < 2)}>锁定</button></td></tr>`,
      )}</tbody></table>`,
  },
  shops: {
    html: `<ul class="el-menu" role="menubar" data-any-order><li role="menuitem" class="el-menu-item" data-target data-reworded="门店列表">门店管理</li><li role="menuitem" class="el-menu-item">门店审核</li></ul>
      <div class="el-row" data-any-order>${each(
        ['西湖店', '西湖二店', '滨江店'],
        (
          shop,
          index,
        ) => `<div class="el-col" data-item><div class="el-card"><div class="el-card__header"><span>${shop}</span></div><div class="el-card__body">
          <p><span>今日营业额</span> <span data-later="¥9,100">¥3,2${index}0</span></p><p data-later="休息中">营业中</p>
          <button class="el-button" data-reworded="查看" ${mark(index === 0)}>查看详情</button><button class="el-button" data-instead="批量打烊" ${mark(index > 0)}>打烊</button></div></div></div>`,
      )}</div>`,
  },
  todos: {
    html: `<todo-app><template shadowrootmode="open"><h1>Today</h1><input class="new" placeholder="Add a task" data-reworded="New task" data-target="fill"><ul data-any-order>${each(
      ['Call the bank', 'Call the bank again', 'Water plants'],
      (task, index) =>
        `<li data-item><input type="checkbox" class="toggle" ${mark(index < 2)}><label>${task}</label><button class="destroy" aria-label="Dismiss" ${mark(index === 0)}>×</button></li>`,
    )}</ul></template></todo-app>`,
  },
}
