;;; darn-review-escape.el --- Spell out what a reader would miss  -*- lexical-binding: t; -*-

;;; Commentary:

;; These are the characters that darn escapes in a terminal.  Emacs does not
;; have the Unicode properties that name them, so they are listed.

;;; Code:

(defconst darn-review--unseen
  (rx (any (#x0 . #x8) (#xA . #x1F) (#x7F . #xA0) #xAD #x34F (#x600 . #x605) #x61C #x6DD #x70F (#x890 . #x891) #x8E2
           (#x115F . #x1160) #x1680 (#x17B4 . #x17B5) (#x180B . #x180F) (#x2000 . #x200F) (#x2028 . #x202F)
           (#x205F . #x206F) #x2800 #x3164 (#xFE00 . #xFE0F) #xFEFF #xFFA0 (#xFFF0 . #xFFFB) #x110BD #x110CD
           (#x13430 . #x1343F) (#x1BCA0 . #x1BCA3) (#x1D173 . #x1D17A) (#xE0000 . #xE0FFF)))
  "Matches a control, format or default-ignorable character, or an unusual space.")

(defconst darn-review--emoji
  (rx (any #xA9 #xAE #x203C #x2049 #x2122 #x2139 (#x2194 . #x2199) (#x21A9 . #x21AA) (#x231A . #x231B) #x2328 #x23CF
           (#x23E9 . #x23F3) (#x23F8 . #x23FA) #x24C2 (#x25AA . #x25AB) #x25B6 #x25C0 (#x25FB . #x25FE)
           (#x2600 . #x2604) #x260E #x2611 (#x2614 . #x2615) #x2618 #x261D #x2620 (#x2622 . #x2623) #x2626 #x262A
           (#x262E . #x262F) (#x2638 . #x263A) #x2640 #x2642 (#x2648 . #x2653) (#x265F . #x2660) #x2663
           (#x2665 . #x2666) #x2668 #x267B (#x267E . #x267F) (#x2692 . #x2697) #x2699 (#x269B . #x269C)
           (#x26A0 . #x26A1) #x26A7 (#x26AA . #x26AB) (#x26B0 . #x26B1) (#x26BD . #x26BE) (#x26C4 . #x26C5) #x26C8
           (#x26CE . #x26CF) #x26D1 (#x26D3 . #x26D4) (#x26E9 . #x26EA) (#x26F0 . #x26F5) (#x26F7 . #x26FA) #x26FD
           #x2702 #x2705 (#x2708 . #x270D) #x270F #x2712 #x2714 #x2716 #x271D #x2721 #x2728 (#x2733 . #x2734) #x2744
           #x2747 #x274C #x274E (#x2753 . #x2755) #x2757 (#x2763 . #x2764) (#x2795 . #x2797) #x27A1 #x27B0 #x27BF
           (#x2934 . #x2935) (#x2B05 . #x2B07) (#x2B1B . #x2B1C) #x2B50 #x2B55 #x3030 #x303D #x3297 #x3299
           (#x1F000 . #x1FAFF)))
  "Matches a character that a variation selector shows as a picture or as text.")

(defconst darn-review--suspect
  (concat darn-review--unseen "\\|[\u0370-\u052f]+")
  "Matches what may need spelling out: one unseen character, or Greek or Cyrillic.")

(defun darn-review--harmless-p (before char after)
  "Return non-nil if the suspect with the first CHAR can be seen for what it is.
BEFORE and AFTER are the characters around it."
  (let ((category (lambda (char) (get-char-code-property char 'general-category))))
    (cond ((<= #x370 char #x52F) (not (string-match-p "[a-zA-Z]" (string before after))))
          ((memq char '(#xFE0E #xFE0F))
           (or (string-match-p darn-review--emoji (string before))
               (and (= char #xFE0F) (= after #x20E3))
               (and (memq (funcall category before) '(Mn Mc Me))
                    (not (string-match-p darn-review--unseen (string before))))))
          ;; A joiner shapes an emoji, or the letters of a script such as Persian.
          ((memq char '(#x200C #x200D))
           (and (> before 127) (> after 127)
                (not (eq (aref char-script-table before) 'latin))
                (not (memq 'Cf (mapcar category (list before after)))))))))

(defun darn-review--spell (text position)
  "Return the escape for the character of TEXT at POSITION, with its face."
  (let ((char (aref text position)))
    (propertize (cond ((< char 128) (format "^%c" (logxor char 64)))
                      ((< char #x10000) (format "\\u%04X" char))
                      (t (format "\\U%08X" char)))
                'face (delq nil (list 'escape-glyph (get-text-property position 'face text))))))

(defun darn-review--escape (text)
  "Spell out each character of TEXT that would break or reorder a line, or hide.
A Greek or Cyrillic letter hides in a Latin word."
  (let ((case-fold-search nil) (done 0) (end 0) pieces)
    (save-match-data
      (while (string-match darn-review--suspect text end)
        (let ((start (match-beginning 0)))
          (setq end (match-end 0))
          (unless (darn-review--harmless-p (if (> start 0) (aref text (1- start)) ?\s)
                                           (aref text start)
                                           (if (< end (length text)) (aref text end) ?\s))
            (push (substring text done start) pieces)
            (dotimes (offset (- end start)) (push (darn-review--spell text (+ start offset)) pieces))
            (setq done end)))))
    (if pieces (mapconcat #'identity (nreverse (cons (substring text done) pieces)) "") text)))

(provide 'darn-review-escape)
;;; darn-review-escape.el ends here
