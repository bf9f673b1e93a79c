;; Splits bytes into lines and notes the structure that the skim needs, 32 bytes at a time.
;; Inside a JSON string every quote is escaped, so `{"` opens an object and `":t` begins a true value.
(module
  (memory (export "memory") 1)

  ;; Looks at bytes $from to $to, which must end with a newline and be followed by 64 bytes of memory.
  ;; For each line, up to $most of them, it writes three integers from $out on:
  ;;   where the line ends;
  ;;   where its first nested object opens, or 0;
  ;;   flags: 1 for a second record, 2 for a second content block, 4 for an error mark or the user's answers.
  ;; Returns the number of lines.
  (func (export "outline") (param $from i32) (param $to i32) (param $out i32) (param $most i32) (result i32)
    (local $line i32) (local $nested i32) (local $flags i32) (local $count i32)
    (local $marks i32) (local $at i32) (local $byte i32)
    (local $here v128) (local $next v128) (local $low v128) (local $high v128)
    (local $newline v128) (local $brace v128) (local $quote v128) (local $colon v128) (local $t v128)
    (local.set $line (local.get $from))
    ;; Made from $most, whose top bit is 0, because V8 would rebuild a constant on every round.
    (local.set $byte (i32.shr_u (local.get $most) (i32.const 31)))
    (local.set $newline (i8x16.splat (i32.or (local.get $byte) (i32.const 0x0a))))
    (local.set $brace (i8x16.splat (i32.or (local.get $byte) (i32.const 0x7b))))
    (local.set $quote (i8x16.splat (i32.or (local.get $byte) (i32.const 0x22))))
    (local.set $colon (i8x16.splat (i32.or (local.get $byte) (i32.const 0x3a))))
    (local.set $t (i8x16.splat (i32.or (local.get $byte) (i32.const 0x74))))

    (loop $round
      (local.set $here (v128.load (local.get $from)))
      (local.set $next (v128.load offset=1 (local.get $from)))
      (local.set $low
        (v128.or (i8x16.eq (local.get $here) (local.get $newline))
          (v128.or
            (v128.and (i8x16.eq (local.get $here) (local.get $brace)) (i8x16.eq (local.get $next) (local.get $quote)))
            (v128.and (i8x16.eq (local.get $here) (local.get $colon)) (i8x16.eq (local.get $next) (local.get $t))))))
      (local.set $here (v128.load offset=16 (local.get $from)))
      (local.set $next (v128.load offset=17 (local.get $from)))
      (local.set $high
        (v128.or (i8x16.eq (local.get $here) (local.get $newline))
          (v128.or
            (v128.and (i8x16.eq (local.get $here) (local.get $brace)) (i8x16.eq (local.get $next) (local.get $quote)))
            (v128.and (i8x16.eq (local.get $here) (local.get $colon)) (i8x16.eq (local.get $next) (local.get $t))))))

      (if (v128.any_true (v128.or (local.get $low) (local.get $high)))
        (then
          (local.set $marks
            (i32.or (i8x16.bitmask (local.get $low)) (i32.shl (i8x16.bitmask (local.get $high)) (i32.const 16))))
          (loop $mark
            (local.set $at (i32.add (local.get $from) (i32.ctz (local.get $marks))))
            (local.set $byte (i32.load8_u (local.get $at)))
            (block $done
              (if (i32.eq (local.get $byte) (i32.const 0x0a))
                (then
                  (i32.store (local.get $out) (local.get $at))
                  (i32.store offset=4 (local.get $out) (local.get $nested))
                  (i32.store offset=8 (local.get $out) (local.get $flags))
                  (local.set $out (i32.add (local.get $out) (i32.const 12)))
                  (local.set $count (i32.add (local.get $count) (i32.const 1)))
                  (local.set $line (i32.add (local.get $at) (i32.const 1)))
                  (local.set $nested (i32.const 0))
                  (local.set $flags (i32.const 0))
                  (br_if $done
                    (i32.and (i32.lt_u (local.get $line) (local.get $to)) (i32.lt_u (local.get $count) (local.get $most))))
                  (return (local.get $count))))
              (if (i32.eq (local.get $byte) (i32.const 0x3a))
                (then
                  ;; `is_error` or `isApiErrorMessage`, by the `ror"` or `age"` before the colon
                  (local.set $byte (i32.load (i32.sub (local.get $at) (i32.const 4))))
                  (if (i32.or (i32.eq (local.get $byte) (i32.const 0x22726f72)) (i32.eq (local.get $byte) (i32.const 0x22656761)))
                    (then (local.set $flags (i32.or (local.get $flags) (i32.const 4)))))
                  (br $done)))
              (br_if $done (i32.eq (local.get $at) (local.get $line)))
              (if (i32.eqz (local.get $nested)) (then (local.set $nested (local.get $at))))
              ;; `parentUu` is the object's first key
              (if (i64.eq (i64.load offset=2 (local.get $at)) (i64.const 0x7555746e65726170))
                (then (local.set $flags (i32.or (local.get $flags) (i32.const 1)))))
              ;; `nswers":` stands before the object
              (if (i64.eq (i64.load (i32.sub (local.get $at) (i32.const 8))) (i64.const 0x3a2273726577736e))
                (then (local.set $flags (i32.or (local.get $flags) (i32.const 4)))))
              ;; `}{`: two records with no newline between them
              (if (i32.eq (i32.load8_u (i32.sub (local.get $at) (i32.const 1))) (i32.const 0x7d))
                (then (local.set $flags (i32.or (local.get $flags) (i32.const 1)))))
              ;; `,{"t`: a further item with a `type` or `tool_use_id`
              (if (i32.eq (i32.load (i32.sub (local.get $at) (i32.const 1))) (i32.const 0x74227b2c))
                (then (local.set $flags (i32.or (local.get $flags) (i32.const 2))))))
            (br_if $mark (local.tee $marks (i32.and (local.get $marks) (i32.sub (local.get $marks) (i32.const 1))))))))

      (local.set $from (i32.add (local.get $from) (i32.const 32)))
      (br $round))
    (unreachable)))
