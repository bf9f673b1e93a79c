export const SESSION_NAME = /^session-.+\.jsonl?$/;
