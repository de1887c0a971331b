;;; darn-review-rows.el --- The text of each thing in a review  -*- lexical-binding: t; -*-

;;; Commentary:

;; A row has the status in a column of its own, then the thing, indented by its
;; depth, and below that its reason and its comments.

;;; Code:

(require 'diff-mode)
(require 'darn-review-escape)
(require 'darn-review-tree)

(defgroup darn-review-faces nil
  "The faces of a review."
  :group 'darn-review
  :group 'faces)

(defface darn-review-approved '((t :inherit success)) "Face for what is approved.")
(defface darn-review-rejected '((t :inherit error)) "Face for what is rejected.")
(defface darn-review-unreviewed '((t :inherit font-lock-keyword-face)) "Face for what has no verdict.")
(defface darn-review-insufficient '((t :inherit warning)) "Face for what has too few approvals.")
(defface darn-review-heading '((t :inherit bold)) "Face for the title, files and sections.")
(defface darn-review-detail '((t :inherit shadow)) "Face for kinds, counts and line numbers.")
(defface darn-review-note '((t :inherit font-lock-comment-face)) "Face for reasons and comments.")
(defface darn-review-added '((t :inherit diff-added)) "Face for an added line.")
(defface darn-review-removed '((t :inherit diff-removed)) "Face for a removed line.")
(defface darn-review-added-word '((t :inherit diff-refine-added)) "Face for the new words of a line.")
(defface darn-review-removed-word '((t :inherit diff-refine-removed)) "Face for the lost words of a line.")

(defconst darn-review--statuses
  '(("rejected" :rejected darn-review-rejected)
    ("unreviewed" :unreviewed darn-review-unreviewed)
    ("insufficient" :insufficient darn-review-insufficient)
    ("approved" :approved darn-review-approved))
  "Each status, from the worst to the best, with the key of its count and its face.")

(defconst darn-review--status-width 13
  "The width of the column of statuses.")

(defconst darn-review--longest-line 2000
  "After how many characters a line is broken, since longer ones slow Emacs down.")

(defconst darn-review--most-notices 12
  "How many lines of errors and warnings the top of the buffer has room for.")

(defvar-local darn-review--fold-marks nil
  "What stands before an unfolded thing and a folded one, as a pair.")

;;;; Pieces

(defun darn-review--paint (text face)
  "Return TEXT, made safe to show, with FACE below any that it has."
  (let ((safe (copy-sequence (darn-review--escape text))))
    (when face (add-face-text-property 0 (length safe) face t safe))
    safe))

(defun darn-review--detail (template &rest values)
  "Format VALUES by TEMPLATE, in the face of a detail."
  (darn-review--paint (apply #'format template values) 'darn-review-detail))

(defun darn-review--count (number noun)
  "Return NUMBER and NOUN, in the plural if that is due."
  (format "%d %s%s" number noun (if (= number 1) "" "s")))

(defun darn-review--break (text)
  "Return TEXT with a newline after every `darn-review--longest-line' characters."
  (if (<= (length text) darn-review--longest-line)
      text
    (mapconcat #'identity (seq-partition text darn-review--longest-line)
               (propertize "\\\n" 'face 'escape-glyph))))

(defun darn-review--depth (node)
  "Return how many nodes are above NODE."
  (let ((parent (darn-review--node-parent node)))
    (if parent (1+ (darn-review--depth parent)) 0)))

(defun darn-review--line (node status gutter text)
  "Return a line at the depth of NODE, with STATUS, GUTTER and TEXT.
A line that is wider than the window goes on below the start of TEXT."
  (let* ((status (or status ""))
         (margin (+ darn-review--status-width (* 2 (1- (darn-review--depth node))))))
    (propertize (concat (propertize status 'face (nth 2 (assoc status darn-review--statuses)))
                        (make-string (max 1 (- margin (length status))) ?\s)
                        gutter (darn-review--break text) "\n")
                'wrap-prefix `(space :width ,(+ margin (length gutter))))))

(defun darn-review--heading (node text)
  "Return the first line of NODE: its status, whether it is folded, and TEXT."
  (darn-review--line node (darn-review--get node :status)
                     (cond ((not (darn-review--foldable-p node)) "  ")
                           ((darn-review--node-open node) (car darn-review--fold-marks))
                           (t (cdr darn-review--fold-marks)))
                     text))

(defun darn-review--foldable-p (node)
  "Return non-nil if NODE has something below it, or may have once it is loaded."
  (or (darn-review--get node :children) (darn-review--unloaded-p node)))

(defun darn-review--unloaded-p (node)
  "Return non-nil if NODE is a file of which only the counts are known."
  (and (darn-review--get node :total) (not (darn-review--get node :loaded))))

(defun darn-review--notes (node shows-reason)
  "Return the lines with the comments on NODE, and if SHOWS-REASON its reason."
  (let ((reason (and shows-reason (darn-review--get node :reason)))
        (said (lambda (comment) (format "%s: %s" (plist-get comment :reviewer) (plist-get comment :note)))))
    (mapconcat (lambda (note)
                 (mapconcat (lambda (text) (darn-review--line node nil "    " (darn-review--paint text 'darn-review-note)))
                            (split-string note "\r?\n") ""))
               (delq nil (cons reason (mapcar said (darn-review--get node :comments))))
               "")))

(defun darn-review--place (place)
  "Describe PLACE, which is one end of a move."
  (let ((section (plist-get place :section)))
    (concat (format "%s:%d" (plist-get place :path) (plist-get place :line))
            (and section (format " (%s)" (mapconcat #'identity section " > "))))))

;;;; Rows

(defun darn-review--top-row (node)
  "Return the title, the coverage and the notices, which NODE has."
  (let* ((notices (darn-review--get node :notices))
         (more (- (length notices) darn-review--most-notices)))
    (concat (darn-review--paint (darn-review--get node :title) 'darn-review-heading) "\n"
            (darn-review--get node :summary) "\n"
            (mapconcat (lambda (line)
                         (concat (darn-review--paint line (if (string-prefix-p "error" line) 'error 'warning)) "\n"))
                       (seq-take notices darn-review--most-notices) "")
            (and (> more 0) (concat (darn-review--detail "%d more lines are in *Messages*" more) "\n"))
            "\n")))

(defun darn-review--file-row (node)
  "Return the row of the file NODE."
  (concat (darn-review--heading
           node (concat (darn-review--paint (darn-review--get node :path) 'darn-review-heading)
                        (if (darn-review--get node :total)
                            (darn-review--detail "  %d/%d" (darn-review--get node :approved) (darn-review--get node :total))
                          (darn-review--detail "  %s" (darn-review--count (length (darn-review--get node :children))
                                                                          "change")))))
          (darn-review--notes node (not (darn-review--node-open node)))))

(defun darn-review--section-row (node)
  "Return the row of NODE, which is a section, a class or another group."
  (concat (darn-review--heading node (darn-review--paint (darn-review--get node :label) 'darn-review-heading))
          (darn-review--notes node (not (darn-review--node-open node)))))

(defun darn-review--block-row (node)
  "Return the row of NODE, which is a block or a change to one."
  (let ((change (darn-review--get node :change)))
    (concat (darn-review--heading
             node (concat (darn-review--detail "%s%s " (if change (concat change " ") "") (darn-review--get node :kind))
                          (unless (equal (darn-review--get node :label) (darn-review--get node :kind))
                            (darn-review--escape (darn-review--get node :label)))
                          (and (darn-review--get node :section)
                               (darn-review--detail "  in %s" (mapconcat #'identity (darn-review--get node :section) " > ")))))
            (and (darn-review--get node :from)
                 (darn-review--line node nil "    "
                                    (darn-review--detail "%s from %s" (if (equal change "moved") "moved" "copied")
                                                         (darn-review--place (darn-review--get node :from)))))
            (mapconcat (lambda (remark) (darn-review--line node nil "    ~ " (darn-review--paint remark 'darn-review-note)))
                       (darn-review--get node :remarks) "")
            (darn-review--notes node t))))

(defun darn-review--line-row (node)
  "Return the row of the line NODE."
  (concat (darn-review--line node (darn-review--get node :status)
                             (darn-review--detail "%4d " (darn-review--get node :line))
                             (darn-review--escape (darn-review--get node :text)))
          (darn-review--notes node (not (equal (darn-review--get node :reason)
                                               (darn-review--get (darn-review--node-parent node) :reason))))))

(defun darn-review--diff-row (node)
  "Return the row of NODE, a line of a diff, with its changed words marked."
  (let* ((sign (darn-review--get node :sign))
         (faces (cdr (assoc sign '(("+" darn-review-added darn-review-added-word)
                                   ("-" darn-review-removed darn-review-removed-word)))))
         (text (copy-sequence (darn-review--get node :text))))
    (pcase-dolist (`(,start ,end) (darn-review--get node :changed))
      (put-text-property start end 'face (cadr faces) text))
    (darn-review--line node nil
                       (concat (darn-review--detail "%4d " (or (darn-review--get node :new_line)
                                                               (darn-review--get node :old_line)))
                               (darn-review--paint (concat sign " ") (car faces)))
                       (darn-review--paint text (car faces)))))

(defun darn-review--move-row (node)
  "Return the row of NODE, a move that is not waiting for a verdict."
  (concat (darn-review--heading
           node (concat (darn-review--detail "%s %s "
                                             (pcase (darn-review--get node :how)
                                               ("copy" "copied") ("order" "reordered") ("file" "renamed")
                                               ("whole section" "moved section of") (_ "moved"))
                                             (darn-review--get node :kind))
                        (darn-review--escape (darn-review--get node :label))))
          (darn-review--line node nil "    " (darn-review--detail "from %s to %s"
                                                                  (darn-review--place (darn-review--get node :from))
                                                                  (darn-review--place (darn-review--get node :to))))))

(defun darn-review--role (data)
  "Return the part that DATA plays.
It is `top', `file', `section', `block', `line', `diff', `moves' or `move'."
  (cond ((plist-get data :role))
        ((plist-get data :sign) 'diff)
        ((equal (plist-get data :kind) "section") 'section)
        ((equal (plist-get data :kind) "line") 'line)
        (t 'block)))

(defun darn-review--node-role (node)
  "Return the `darn-review--role' of NODE."
  (darn-review--role (darn-review--node-data node)))

(defun darn-review--row (node)
  "Return the text of NODE."
  (pcase-exhaustive (darn-review--node-role node)
    ('top (darn-review--top-row node))
    ('file (darn-review--file-row node))
    ((or 'section 'moves) (darn-review--section-row node))
    ('block (darn-review--block-row node))
    ('line (darn-review--line-row node))
    ('diff (darn-review--diff-row node))
    ('move (darn-review--move-row node))))

(provide 'darn-review-rows)
;;; darn-review-rows.el ends here
