;; Finds the places where a needle may stand in JSON text, 32 bytes at a time. It may report too many, never too few.
;; A place is the needle's own bytes in either ASCII case, or a marked character that is written as a `\u` escape or
;; begins with a byte of `$lead` or more.
;; Memory: one mark for each code point below 0x30000, then the needle with bit 0x20 set in every byte, then the text.
(module
  (memory (export "memory") 8)
  (global $needle i32 (i32.const 0x30000))
  (global $length (mut i32) (i32.const 0))
  ;; Where in the needle the three bytes lie that are compared in bulk.
  (global $first (mut i32) (i32.const 0))
  (global $second (mut i32) (i32.const 0))
  (global $third (mut i32) (i32.const 0))
  (global $lead (mut i32) (i32.const 0))

  (func (export "aim") (param i32 i32 i32 i32 i32)
    (global.set $length (local.get 0))
    (global.set $first (local.get 1))
    (global.set $second (local.get 2))
    (global.set $third (local.get 3))
    (global.set $lead (local.get 4)))

  ;; The first place from $from and before $to, or -1. It reads up to 128 bytes past $to, and 64 before $from.
  (func (export "find") (param $from i32) (param $to i32) (result i32)
    (local $b i32) (local $c i32) (local $marks i32) (local $at i32) (local $zero i32)
    (local $here v128) (local $low v128) (local $high v128)
    (local $one v128) (local $two v128) (local $three v128) (local $caseless v128)
    (local $lead v128) (local $slash v128) (local $u v128)
    ;; Made from an argument, because V8 would rebuild a constant on every round.
    (local.set $zero (i32.shr_u (local.get $to) (i32.const 31)))
    (local.set $caseless (i8x16.splat (i32.or (local.get $zero) (i32.const 0xdf))))
    (local.set $slash (i8x16.splat (i32.or (local.get $zero) (i32.const 0x5c))))
    (local.set $u (i8x16.splat (i32.or (local.get $zero) (i32.const 0x75))))
    (local.set $lead (i8x16.splat (global.get $lead)))
    (local.set $one (v128.load8_splat (i32.add (global.get $needle) (global.get $first))))
    (local.set $two (v128.load8_splat (i32.add (global.get $needle) (global.get $second))))
    (local.set $three (v128.load8_splat (i32.add (global.get $needle) (global.get $third))))
    (local.set $b (i32.sub (global.get $second) (global.get $first)))
    (local.set $c (i32.sub (global.get $third) (global.get $first)))

    (loop $places
      ;; This loop calls nothing, so that its vectors stay in registers.
      (block $marked
        (loop $round
          (if (i32.ge_u (local.get $from) (local.get $to)) (then (return (i32.const -1))))
          ;; A byte of $low or $high is 0 where the three bytes agree, a character may be marked, or `\u` stands.
          (local.set $here (v128.load (local.get $from)))
          (local.set $low
            (i8x16.min_u
              (v128.and (local.get $caseless)
                (v128.or (v128.xor (local.get $here) (local.get $one))
                  (v128.or
                    (v128.xor (v128.load (i32.add (local.get $from) (local.get $b))) (local.get $two))
                    (v128.xor (v128.load (i32.add (local.get $from) (local.get $c))) (local.get $three)))))
              (i8x16.min_u (i8x16.sub_sat_u (local.get $lead) (local.get $here))
                (v128.or (v128.xor (local.get $here) (local.get $slash))
                  (v128.xor (v128.load offset=1 (local.get $from)) (local.get $u))))))
          (local.set $here (v128.load offset=16 (local.get $from)))
          (local.set $high
            (i8x16.min_u
              (v128.and (local.get $caseless)
                (v128.or (v128.xor (local.get $here) (local.get $one))
                  (v128.or
                    (v128.xor (v128.load offset=16 (i32.add (local.get $from) (local.get $b))) (local.get $two))
                    (v128.xor (v128.load offset=16 (i32.add (local.get $from) (local.get $c))) (local.get $three)))))
              (i8x16.min_u (i8x16.sub_sat_u (local.get $lead) (local.get $here))
                (v128.or (v128.xor (local.get $here) (local.get $slash))
                  (v128.xor (v128.load offset=17 (local.get $from)) (local.get $u))))))
          (br_if $marked (i32.eqz (i8x16.all_true (i8x16.min_u (local.get $low) (local.get $high)))))
          (local.set $from (i32.add (local.get $from) (i32.const 32)))
          (br $round)))

      (local.set $marks
        (i32.or (i8x16.bitmask (i8x16.eq (local.get $low) (v128.const i64x2 0 0)))
          (i32.shl (i8x16.bitmask (i8x16.eq (local.get $high) (v128.const i64x2 0 0))) (i32.const 16))))
      (loop $mark
        (local.set $at (i32.add (local.get $from) (i32.ctz (local.get $marks))))
        (if (i32.ge_u (local.get $at) (local.get $to)) (then (return (i32.const -1))))
        (if (i32.or (call $isNeedle (i32.sub (local.get $at) (global.get $first))) (call $isMarked (local.get $at)))
          (then (return (local.get $at))))
        (br_if $mark (local.tee $marks (i32.and (local.get $marks) (i32.sub (local.get $marks) (i32.const 1))))))
      (local.set $from (i32.add (local.get $from) (i32.const 32)))
      (br $places))
    (unreachable))

  (func $isNeedle (param $at i32) (result i32)
    (local $index i32)
    (loop $byte
      (if (i32.ne (i32.or (i32.load8_u (i32.add (local.get $at) (local.get $index))) (i32.const 0x20))
            (i32.load8_u (i32.add (global.get $needle) (local.get $index))))
        (then (return (i32.const 0))))
      (br_if $byte (i32.lt_u (local.tee $index (i32.add (local.get $index) (i32.const 1))) (global.get $length))))
    (i32.const 1))

  (func $isMarked (param $at i32) (result i32)
    (local $byte i32) (local $point i32) (local $end i32)
    (local.set $byte (i32.load8_u (local.get $at)))
    (if (i32.eq (i32.load16_u (local.get $at)) (i32.const 0x755c))
      (then
        ;; `\u` and four hex digits. A letter has bit 0x40, and its low bits count from 1.
        (local.set $end (i32.add (local.get $at) (i32.const 4)))
        (loop $digit
          (local.set $byte (i32.load8_u offset=2 (local.get $at)))
          (local.set $point
            (i32.add (i32.shl (local.get $point) (i32.const 4))
              (i32.add (i32.and (local.get $byte) (i32.const 15))
                (i32.mul (i32.shr_u (local.get $byte) (i32.const 6)) (i32.const 9)))))
          (br_if $digit (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 1))) (local.get $end)))))
      (else
        (if (i32.lt_u (local.get $byte) (i32.const 0xc0)) (then (return (i32.const 0))))
        ;; UTF-8: the lead byte's ones count the sequence's bytes.
        (local.set $end (i32.clz (i32.shl (i32.xor (local.get $byte) (i32.const 0xff)) (i32.const 24))))
        (if (i32.gt_u (local.get $end) (i32.const 4)) (then (return (i32.const 0))))
        (local.set $point (i32.and (local.get $byte) (i32.shr_u (i32.const 0x7f) (local.get $end))))
        (local.set $end (i32.add (local.get $at) (i32.sub (local.get $end) (i32.const 1))))
        (loop $continuation
          (local.set $point
            (i32.or (i32.shl (local.get $point) (i32.const 6))
              (i32.and (i32.load8_u offset=1 (local.get $at)) (i32.const 0x3f))))
          (br_if $continuation (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 1))) (local.get $end))))))
    ;; Every code point past the table shares its last mark.
    (i32.load8_u
      (select (local.get $point) (i32.const 0x2ffff) (i32.lt_u (local.get $point) (i32.const 0x2ffff))))))
