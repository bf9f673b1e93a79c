// Tokens known by their shape alone. The shapes are those that secretlint and gitleaks know; loading secretlint
// itself would cost more than the rest of start-up.
import { matching, type Rule } from './rule.ts';

/** A pattern has no capturing group, begins at the start of a word, and matches 20 characters or more. */
const SHAPES: { issuer: string; pattern: RegExp }[] = [
  {
    issuer: 'GitHub',
    pattern: /gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{20,}/,
  },
  {
    issuer: 'GitLab',
    pattern:
      /gl(?:pat|rt|rtr|dt|ft|ptt|cbt|imt|oas|soat|agent|ffct)-[\w-]{20,}(?:\.[\da-z]{2}\.?[\da-z]{7,})?|GR1348941[\w-]{20,}/,
  },
  {
    issuer: 'npm, PyPI, RubyGems, Clojars',
    pattern: /(?:npm|rubygems|CLOJARS)_[A-Za-z\d]{30,}|pypi-Ag[\w-]{20,}/,
  },
  {
    issuer: 'Docker, Artifactory',
    pattern: /dckr_[po]at_[\w-]{20,}|(?:AKCp|cmVmd)[A-Za-z\d]{50,}/,
  },
  {
    issuer: 'OpenAI, Anthropic and others',
    pattern: /sk-(?!ssh-|ecdsa-)(?=[\w-]{0,60}\d|[\w-]{0,20}[A-Za-z]{20})[\w-]{20,}/,
  },
  {
    issuer: 'Hugging Face, Groq, Replicate, xAI, Perplexity',
    pattern: /(?:hf_|gsk_|r8_|xai-|pplx-)[A-Za-z\d]{20,}/,
  },
  {
    issuer: 'LangSmith, Pinecone, NVIDIA, Tavily',
    pattern: /(?:lsv2_(?:pt|sk)_|pcsk_|nvapi-|tvly-)[\w-]{30,}/,
  },
  { issuer: 'AWS', pattern: /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}\b|ABSK[A-Za-z\d+/]{100,}=*/ },
  {
    issuer: 'Google',
    pattern: /(?:AIza|GOCSPX-|1\/\/0)[\w-]{20,}|ya29\.[\w.-]{30,}/,
  },
  { issuer: 'Azure', pattern: /[\w~.]{3}\dQ~[\w~.-]{31,34}/ },
  {
    issuer: 'Alibaba, DigitalOcean, Heroku, Fly.io',
    pattern: /LTAI[A-Za-z\d]{16,}|do[opr]_v1_[A-Za-z\d]{20,}|HRKU-[\w-]{30,}|(?:fo1|fm[12][ar]?)_[\w+/=-]{40,}/,
  },
  {
    issuer: 'Vercel, Netlify, Render, Supabase',
    pattern: /(?:vc[piark]|nfp|rnd|sbp)_[A-Za-z\d]{24,}|sb_secret_[\w-]{20,}/,
  },
  { issuer: 'Slack', pattern: /(?:xox[abeoprscd]|xapp)-[\w-]{20,}/ },
  {
    issuer: 'Stripe, Square, Shopify',
    pattern: /(?:[sr]k_(?:live|test|prod)|whsec|shp(?:at|ss|ca|pa))_[A-Za-z\d]{16,}|sq0(?:atp|csp)-[\w-]{22,}/,
  },
  { issuer: 'RevenueCat, ElevenLabs', pattern: /sk_[A-Za-z\d]{28,}/ },
  {
    issuer: 'Twilio, Mailgun, Mailchimp',
    pattern: /(?:SK|key-)[\da-f]{32}\b|[\da-f]{32}-us\d\d?\b/,
  },
  {
    issuer: 'SendGrid, Brevo, Resend',
    pattern: /SG\.[\w.-]{30,}|xkeysib-[\w-]{60,}|re_[A-Za-z\d]{8}_[A-Za-z\d]{24}\b/,
  },
  {
    issuer: 'Telegram, Discord',
    pattern: /(?:bot)?\d{8,10}:AA[\w-]{30,}|[MNO][A-Za-z\d]{23,25}\.[\w-]{6}\.[\w-]{27,}/,
  },
  {
    issuer: 'Linear, Notion, Figma, Airtable, Atlassian, Postman',
    pattern:
      /(?:lin_api|ntn|secret)_[A-Za-z\d]{32,}|(?:figd_|ATATT3|ATBB|PMAK-)[\w=-]{28,}|pat[A-Za-z\d]{14}\.[\da-f]{64}/,
  },
  {
    issuer: 'Grafana, Sentry, New Relic, Sonar',
    pattern: /(?:glc|glsa|sntry[su])_[\w+/=]{32,}|NRAK-[A-Z\d]{27}|sq[uap]_[\da-f]{40}/,
  },
  {
    issuer: 'Vault, Terraform, Doppler, Pulumi, Tailscale',
    pattern:
      /hv[sbr]\.[\w-]{24,}|[A-Za-z\d]{14}\.atlasv1\.[\w=-]{60,}|dp\.(?:pt|st|ct|sa)\.[\w.-]{40,}|pul-[\da-f]{40}|tskey-[\w-]{20,}/,
  },
  {
    issuer: 'Databricks, PlanetScale',
    pattern: /dapi[\da-f]{32}(?:-\d)?|pscale_(?:tkn|pw|oauth)_[\w=.-]{32,}/,
  },
  {
    issuer: '1Password, age',
    pattern: /ops_eyJ[\w+/=]{60,}|AGE-SECRET-KEY-1[A-Z\d]{58}/,
  },
  {
    issuer: 'A JSON web token',
    pattern: /eyJ(?:(?!eyJ)[\w-]){8,2000}\.ey[\w-]{8,}(?:\.[\w-]+)?/,
  },
  {
    issuer: 'A private key in base64',
    pattern: /LS0tLS1CRUdJTi[A-Za-z\d]{0,16}(?:UFJJVkFURS|BSSVZBVEU|QUklWQVRF)[A-Za-z\d+/]+=*/,
  },
];

export const KNOWN_TOKEN: Rule = {
  name: 'a token of a known shape',
  cue: /\b[\w-]{20}/i,
  find: matching(new RegExp(`\\b(?=[!-~]{20})(?:${SHAPES.map(({ pattern }) => pattern.source).join('|')})`, 'g')),
};
