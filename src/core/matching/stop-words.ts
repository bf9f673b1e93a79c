const setOf = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

/** Grammar, which says nothing of a topic. Japanese grammar is in hiragana, which is passed over as a whole. */
export const GRAMMAR = setOf(`
  a about after again ago all also am an and any are aren as at be because been before being between both but by can cannot
  could couldn d did didn do does doesn doing don done during each either else ever for from had hadn has hasn have haven having he
  her here hers him his how i if in instead into is isn it its just ll m many may me might more most much must my no nor not of off
  on once only onto or other our ours out over own re s same shall she should shouldn so some such t than that the their them then
  there these they this those through to too toward towards under until up us ve very via vs was wasn we were weren what when where whether which
  while who whom whose why will with without won would wouldn you your yours
  何 時 事 件 為 方 私 僕 俺 等
`);

/** How people ask for past work. These may be the topic too, so they help to rank, but nothing is lost if they are absent. */
export const ASKING = setOf(`
  ask asked chat continue conversation decide decided discuss discussed discussion earlier find get got last made make please
  previous remember said session sessions stuff talk talked thing things time told week work worked working yesterday
  セッション 以前 会話 作業 先週 前 前回 昨日 理由 経緯 話 続
`);
