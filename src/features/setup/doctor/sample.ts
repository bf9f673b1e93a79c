// How much the doctor looks at, and how much of it a finding lists.
export const SURVEYED_SESSIONS = 10;
export const LISTED_NAMES = 20;
