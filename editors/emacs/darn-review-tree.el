;;; darn-review-tree.el --- Keep a buffer in step with a tree that folds  -*- lexical-binding: t; -*-

;;; Commentary:

;; Each node that can be seen has one row of text.  Drawing walks the tree and
;; the buffer side by side, a slice at a time, and touches only the rows that
;; differ.  A node outlives a change of its data, and with it its fold, point
;; and the start of a window.

;;; Code:

(require 'cl-lib)
(require 'subr-x)
(require 'darn-review-run)

(cl-defstruct (darn-review--node (:constructor darn-review--make-node) (:copier nil))
  "A thing in the tree.
DATA is a plist in the shape of darn's JSON.  KNOWN-CHILDREN were made
from SOURCE, which was the `:children' of DATA.  ROW is the value of the
text property `darn-review-row' on its text: the node, and the data that
the text shows.  A node that has left the tree has no PARENT.  GAP is
the position at which its row was last deleted."
  data parent known-children source open hidden row dirty gap)

(defvar-local darn-review--root nil
  "The node at the top of this buffer.")

(defvar-local darn-review--row-function nil
  "The function from a node to its text, which ends in a newline.")

(defvar-local darn-review--drawing nil
  "The timer of the next slice of drawing, if the buffer is behind its tree.")

(defvar-local darn-review--destination nil
  "The node that point goes to as soon as it is drawn.")

(defvar-local darn-review--newcomer nil
  "The node that has come under point in place of what was there, if any.")

;;;; Nodes

(defun darn-review--get (node key)
  "Return what the data of NODE has under KEY."
  (plist-get (darn-review--node-data node) key))

(defun darn-review--set-data (node data)
  "Give NODE new DATA, to be shown by the next drawing."
  (unless (eq data (darn-review--node-data node))
    (setf (darn-review--node-data node) data
          (darn-review--node-dirty node) t)))

(defun darn-review--set-open (node open)
  "Unfold NODE if OPEN is non-nil, and otherwise fold it."
  (unless (eq open (darn-review--node-open node))
    (setf (darn-review--node-open node) open
          (darn-review--node-dirty node) t)))

(defun darn-review--children (node)
  "Return the children of NODE.  They are made when they are first asked for."
  (let ((source (darn-review--get node :children)))
    (unless (eq source (darn-review--node-source node))
      (setf (darn-review--node-known-children node) (darn-review--adopt node source)
            (darn-review--node-source node) source))
    (darn-review--node-known-children node)))

(defun darn-review--identity (data key)
  "Return what DATA has under KEY, as a way to know it again, or nil."
  (if (eq (plist-get data :role) 'file)
      (and (eq key :fingerprint) (plist-get data :path))
    (plist-get data key)))

(defun darn-review--adopt (parent source)
  "Return a child of PARENT for each plist in SOURCE.
An old child stays if it has the same content, or else label, or else line."
  (let ((spare (darn-review--node-known-children parent))
        (pairs (mapcar #'list source)))
    (dolist (node spare) (setf (darn-review--node-parent node) nil))
    (dolist (key '(:fingerprint :label :line :text :new_line))
      (when spare
        (let ((table (make-hash-table :test #'equal :size (length spare))))
          (dolist (node (reverse spare))
            (push node (gethash (darn-review--identity (darn-review--node-data node) key) table)))
          (remhash nil table)
          (dolist (pair pairs)
            (unless (cdr pair)
              (let ((node (pop (gethash (darn-review--identity (car pair) key) table))))
                (when node
                  (setf (darn-review--node-parent node) parent)
                  (darn-review--set-data node (car pair))
                  (setcdr pair node))))))
        (setq spare (cl-remove-if #'darn-review--node-parent spare))))
    (mapcar (lambda (pair)
              (or (cdr pair)
                  (darn-review--make-node
                   :data (car pair) :parent parent
                   :open (or (plist-get (car pair) :open) (equal (plist-get (car pair) :kind) "section")))))
            pairs)))

(defun darn-review--visible-p (node)
  "Return non-nil if NODE is in the tree, and neither hidden nor folded away."
  (let ((parent (darn-review--node-parent node)))
    (if parent
        (and (darn-review--node-open parent) (not (darn-review--node-hidden node)) (darn-review--visible-p parent))
      (eq node darn-review--root))))

(defun darn-review--gone-p (node)
  "Return non-nil if NODE has left the tree, even if its row is still drawn."
  (let ((parent (darn-review--node-parent node)))
    (if parent
        (or (darn-review--gone-p parent) (not (memq node (darn-review--children parent))))
      (not (eq node darn-review--root)))))

;;;; Rows

(defun darn-review--row-at (position)
  "Return the row at POSITION, which is (NODE . DATA), or nil."
  (get-text-property position 'darn-review-row))

(defun darn-review--row-end (position)
  "Return the end of the row at POSITION."
  (next-single-property-change position 'darn-review-row nil (point-max)))

(defun darn-review--row-start (row)
  "Return the start of ROW, or nil if it is not in the buffer."
  (text-property-any (point-min) (point-max) 'darn-review-row row))

(defun darn-review--place-at (position)
  "Return POSITION as (ROW . OFFSET), or nil if it is in no row."
  (let ((row (darn-review--row-at position)))
    (and row (cons row (- position (previous-single-property-change
                                    (1+ position) 'darn-review-row nil (point-min)))))))

(defun darn-review--follow (place)
  "Return the new position of PLACE, if its row was drawn anew or deleted."
  (when place
    (let* ((node (caar place))
           (row (darn-review--node-row node))
           (start (and (not (eq row (car place))) (darn-review--row-start row))))
      (cond (start (min (+ start (cdr place)) (1- (darn-review--row-end start))))
            ((and (not (darn-review--visible-p node)) (not (darn-review--row-start (car place))))
             (darn-review--node-gap node))))))

(defun darn-review--notice-newcomer (old)
  "Set `darn-review--newcomer' if point is on another thing than the row OLD."
  (let ((row (darn-review--row-at (point))))
    (unless (and (eq (car row) (car old))
                 (equal (plist-get (cdr row) :fingerprint) (plist-get (cdr old) :fingerprint)))
      (setq darn-review--newcomer (car row)))))

(defun darn-review--keeping-places (work)
  "Call WORK, and keep point and each window on the node where it was.
If that node has no row any more, they stay where its row was."
  (let ((own (darn-review--place-at (point)))
        (windows (mapcar (lambda (window)
                           (list window
                                 (darn-review--place-at (window-start window))
                                 (darn-review--place-at (window-point window))))
                         (get-buffer-window-list nil nil t))))
    (prog1 (save-excursion (funcall work))
      (pcase-dolist (`(,window ,start ,point) windows)
        (when (setq start (darn-review--follow start)) (set-window-start window start t))
        (when (setq point (darn-review--follow point)) (set-window-point window point)))
      (when-let* ((position (darn-review--follow own)))
        (goto-char position)
        (darn-review--notice-newcomer (car own))))))

;;;; Drawing

(defun darn-review--draw ()
  "Bring the buffer into step with its tree: one slice now, and the rest later."
  (when darn-review--drawing (cancel-timer darn-review--drawing))
  (darn-review--draw-slice (current-buffer) (list (list darn-review--root)) (point-min)))

(defun darn-review--draw-slice (buffer stack position)
  "Draw for a moment in BUFFER from POSITION on.
STACK has the nodes that are still to come, in a list for each level."
  (when (buffer-live-p buffer)
    (with-current-buffer buffer
      (widen)
      (let ((limit (darn-review--slice-end))
            (inhibit-read-only t)
            (inhibit-quit t)
            (deactivate-mark nil)
            arrival)
        (darn-review--keeping-places
         (lambda ()
           (goto-char position)
           (while (and (or stack (not (eobp))) (< (float-time) limit))
             (let ((node (caar stack))
                   (start (point)))
               (cond ((and stack (not node)) (pop stack))
                     ((and node (darn-review--node-hidden node)) (pop (car stack)))
                     ((darn-review--draw-row node)
                      (when (eq node darn-review--destination) (setq arrival start))
                      (pop (car stack))
                      (when (darn-review--node-open node) (push (darn-review--children node) stack))))))
           (setq position (point))))
        (setq darn-review--drawing
              (and (or stack (< position (point-max)))
                   (run-at-time darn-review--rest nil #'darn-review--draw-slice buffer stack position)))
        (when arrival (darn-review--arrive arrival))
        (when (or arrival (not darn-review--drawing)) (setq darn-review--destination nil))
        (set-buffer-modified-p nil)))))

(defun darn-review--draw-row (node)
  "Take a step towards the row of NODE, and return non-nil once it is passed.
If NODE is nil, no row is left to draw, and the one at point goes."
  (let* ((row (darn-review--row-at (point)))
         (owner (car row))
         (is-current (and row (eq row (darn-review--node-row owner)))))
    (cond ((and is-current (eq owner node) (not (darn-review--node-dirty node)))
           (goto-char (darn-review--row-end (point))))
          ((and (not (eobp)) (not (and node is-current (darn-review--visible-p owner))))
           (when owner (setf (darn-review--node-gap owner) (point)))
           (delete-region (point) (darn-review--row-end (point)))
           nil)
          (t
           ;; The old row of this node is no longer current, and goes when it is met.
           (setf (darn-review--node-row node) (cons node (darn-review--node-data node))
                 (darn-review--node-dirty node) nil)
           (insert-before-markers
            (propertize (funcall darn-review--row-function node) 'darn-review-row (darn-review--node-row node)))
           (when (and is-current (eq owner node))
             (delete-region (point) (darn-review--row-end (point))))
           t))))

(defun darn-review--arrive (position)
  "Put point on the destination at POSITION, with room below for its children."
  (goto-char position)
  (setq darn-review--newcomer nil)
  (let ((window (get-buffer-window))
        ;; A line may wrap.
        (room (* 2 (1+ (length (darn-review--get darn-review--destination :children))))))
    (when window
      (set-window-point window position)
      (when (or (< position (window-start window))
                (> (+ (count-lines (window-start window) position) room) (window-body-height window)))
        (set-window-start window (line-beginning-position -2) t)))))

(defun darn-review--go-to (node)
  "Unfold what hides NODE, and put point on it."
  (let ((above node))
    (while (setq above (darn-review--node-parent above))
      (darn-review--set-open above t)))
  (setq darn-review--destination node)
  (darn-review--draw))

(provide 'darn-review-tree)
;;; darn-review-tree.el ends here
