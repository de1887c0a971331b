;;; darn-review.el --- Review content with darn  -*- lexical-binding: t; -*-

;; Version: 0.1.0
;; Package-Requires: ((emacs "28.1"))
;; Keywords: tools, vc

;;; Commentary:

;; `darn-review' draws the files, sections, blocks and lines of a project, each
;; with its status, and `darn-review-diff' the changes since a git ref.  In both,
;; keys approve, reject and comment on the thing at point; ? lists them.
;;
;; This file has the commands.  All that they know comes from the JSON of the
;; darn program, which is never waited for.

;;; Code:

(require 'subr-x)
(require 'darn-review-load)

(defcustom darn-review-reviewer nil
  "The address that verdicts are given under, or nil for git's user.email."
  :type '(choice (const :tag "As in git" nil) string)
  :group 'darn-review)

(defcustom darn-review-sign nil
  "Whether verdicts are signed, with the key that git is set up to use."
  :type 'boolean
  :group 'darn-review)

(defconst darn-review--most-targets (if (eq system-type 'windows-nt) 400 2000)
  "How many fingerprints one command line has room for.")

(defvar darn-review-note-history nil "The notes that were typed.")
(defvar darn-review-base-history nil "The bases that were typed.")

(defvar-local darn-review--search nil
  "The search for an open block that waits for a file to load, if any.")

;;;; The mode

(defvar darn-review-mode-map
  (let ((map (make-sparse-keymap)))
    (pcase-dolist (`(,key ,command)
                   '(("TAB" darn-review-toggle) ("RET" darn-review-visit)
                     ("a" darn-review-approve) ("r" darn-review-reject) ("c" darn-review-comment)
                     ("n" darn-review-next) ("p" darn-review-previous)
                     ("g" darn-review-refresh) ("d" darn-review-diff)
                     ("h" darn-review-toggle-approved) ("?" describe-mode)))
      (define-key map (kbd key) command))
    map)
  "The keys of `darn-review-mode'.")

(define-derived-mode darn-review-mode special-mode "Darn review"
  "Major mode for a review with darn.
A verdict falls on the text as it is drawn.  If that has changed on
disk, nothing is recorded, and it is drawn anew.
\\<darn-review-mode-map>
\\[darn-review-toggle]\tFold or unfold
\\[darn-review-next], \\[darn-review-previous]\tGo to the next or previous block that is not approved
\\[darn-review-approve]\tApprove; with a prefix argument, with a note
\\[darn-review-reject]\tReject, with a note
\\[darn-review-comment]\tComment
\\[darn-review-visit]\tVisit the place in its file
\\[darn-review-diff]\tShow the changes since a base
\\[darn-review-toggle-approved]\tHide or show the approved files
\\[darn-review-refresh]\tRefresh
\\[quit-window]\tQuit"
  :interactive nil
  :group 'darn-review
  (setq darn-review--root (darn-review--make-node :data (list :role 'top) :open t)
        darn-review--row-function #'darn-review--row
        darn-review--queue (darn-review--make-queue)
        darn-review--fold-marks (if (char-displayable-p ?▾) '("▾ " . "▸ ") '("v " . "> "))
        buffer-undo-list t
        bidi-paragraph-direction 'left-to-right
        ;; No text that a verdict falls on may be off the edge of the window.
        truncate-lines nil
        word-wrap t)
  (setq-local truncate-partial-width-windows nil
              revert-buffer-function (lambda (&rest _) (darn-review-refresh)))
  (add-hook 'kill-buffer-hook #'darn-review--stop-loading nil t))

(defun darn-review--stop-loading ()
  "Stop each run that has a key.  A verdict has none, and is left alone."
  (darn-review--drop darn-review--queue #'identity))

;;;; Opening and refreshing

(defun darn-review--read-folder ()
  "Return the folder to review.  With a prefix argument, ask for it."
  (let ((folder (if (derived-mode-p 'darn-review-mode)
                    default-directory
                  (or (locate-dominating-file default-directory ".git")
                      (locate-dominating-file default-directory ".darn")
                      default-directory))))
    (if current-prefix-arg (read-directory-name "Review folder: " folder nil t) folder)))

(defun darn-review--buffer (folder base)
  "Return the buffer of FOLDER and BASE, if there is one."
  (seq-find (lambda (buffer)
              (with-current-buffer buffer
                (and darn-review--root (equal default-directory folder) (equal darn-review--base base))))
            (buffer-list)))

(defun darn-review--open (folder base)
  "Show what has changed in FOLDER since BASE, or its tree if BASE is nil."
  (when (file-remote-p folder) (user-error "A remote folder cannot be reviewed"))
  (setq folder (file-name-as-directory (expand-file-name folder)))
  (unless (file-directory-p folder) (user-error "There is no folder %s" folder))
  (pop-to-buffer-same-window
   (or (darn-review--buffer folder base)
       (with-current-buffer (generate-new-buffer (format "*darn review: %s%s*"
                                                         (file-name-nondirectory (directory-file-name folder))
                                                         (if base (concat " since " base) "")))
         (setq default-directory folder)
         (darn-review-mode)
         (hack-dir-local-variables-non-file-buffer)
         (setq darn-review--base base)
         (darn-review--show)
         (goto-char (point-min))
         (current-buffer))))
  (darn-review-refresh))

;;;###autoload
(defun darn-review (folder)
  "Review the files in FOLDER.
Interactively, it is the project's top; with a prefix argument, ask."
  (interactive (list (darn-review--read-folder)))
  (darn-review--open folder nil))

;;;###autoload
(defun darn-review-diff (folder base)
  "Review what has changed in FOLDER since its merge base with the ref BASE.
Interactively, FOLDER is the project's top; with a prefix argument, ask."
  (interactive (list (darn-review--read-folder)
                     (let ((default (or darn-review--base (car darn-review-base-history) "HEAD")))
                       (read-string (format-prompt "Changes since" default) nil 'darn-review-base-history default))))
  (darn-review--open folder base))

(defun darn-review--offer-to-save (place)
  "Offer to save the modified buffers of the file or folder PLACE."
  (let* ((prefix (file-name-as-directory (file-truename place)))
         (is-there (lambda ()
                     (and buffer-file-name (buffer-modified-p) (not (file-remote-p buffer-file-name))
                          (string-prefix-p prefix (file-name-as-directory (file-truename buffer-file-name)))))))
    (when (seq-some (lambda (buffer) (with-current-buffer buffer (funcall is-there))) (buffer-list))
      (save-some-buffers nil is-there))))

(defun darn-review-refresh ()
  "Load everything again, and keep point, the folds and the window's position."
  (interactive nil darn-review-mode)
  (darn-review--offer-to-save default-directory)
  (setq darn-review--notices nil
        darn-review--outdated nil)
  (darn-review--load)
  (darn-review--show))

(defun darn-review-toggle-approved ()
  "Hide the files that are wholly approved, or show them again."
  (interactive nil darn-review-mode)
  (setq-local darn-review-hide-approved (not darn-review-hide-approved))
  (darn-review--show)
  (message "Approved files are %s" (if darn-review-hide-approved "hidden" "shown")))

;;;; Getting about

(defun darn-review--node-at-point ()
  "Return the node at point, or nil at the top or the end of the buffer."
  (let ((node (car (darn-review--row-at (point)))))
    (and node (darn-review--node-parent node) node)))

(defun darn-review--above (node role)
  "Return NODE or the nearest node above it that has ROLE, or nil."
  (while (and node (not (eq (darn-review--node-role node) role)))
    (setq node (darn-review--node-parent node)))
  node)

(defun darn-review--file-name (node)
  "Return the name of the file that NODE is in."
  (let ((path (darn-review--get (or (darn-review--above node 'file) node) :path)))
    (and path (expand-file-name (darn-review--argument path)))))

(defun darn-review-toggle ()
  "Fold or unfold the thing at point.  On a line, fold its block."
  (interactive nil darn-review-mode)
  (let ((node (or (darn-review--node-at-point) (user-error "There is nothing to fold here"))))
    (cond ((darn-review--unloaded-p node)
           (darn-review--load-file node nil (lambda (is-loaded) (when is-loaded (darn-review--set-open node t)))))
          ((darn-review--foldable-p node)
           (darn-review--set-open node (not (darn-review--node-open node)))
           (darn-review--draw))
          ((not (eq (darn-review--node-parent node) darn-review--root))
           (darn-review--set-open (darn-review--node-parent node) nil)
           (darn-review--go-to (darn-review--node-parent node))))))

(defun darn-review-visit ()
  "Visit the place of the thing at point, in another window."
  (interactive nil darn-review-mode)
  (let* ((node (darn-review--node-at-point))
         (file (or (and node (darn-review--file-name node)) (user-error "There is nothing to visit here")))
         (line (cond ((eq (darn-review--node-role node) 'file) 1)
                     ((darn-review--get node :new_line))
                     ((darn-review--get node :line))
                     (t (darn-review--get (darn-review--node-parent node) :line)))))
    (unless (file-exists-p file) (user-error "%s is not there any more" (file-relative-name file)))
    (find-file-other-window file)
    (unless (derived-mode-p 'dired-mode)
      (widen)
      (goto-char (point-min))
      (forward-line (1- line)))))

(defun darn-review--first-open (nodes backward)
  "Return the first open block in NODES, or the file to load in its place.
If BACKWARD is non-nil, go through each node from its end."
  (cl-loop for node in nodes
           thereis (and (not (member (darn-review--get node :status) '(nil "approved")))
                        (cond ((darn-review--unloaded-p node) (and (not (darn-review--get node :unreadable)) node))
                              ((eq (darn-review--node-role node) 'block) node)
                              (t (let ((children (darn-review--children node)))
                                   (darn-review--first-open (if backward (reverse children) children) backward)))))))

(defun darn-review--open-from (node backward)
  "Return the `darn-review--first-open' after NODE, or if BACKWARD before it.
A block that has only just come under point still lies ahead."
  (let ((block (darn-review--above node 'block)))
    (or (and (not backward) (or (not block) (eq node darn-review--newcomer))
             (darn-review--first-open (if (eq node darn-review--root) (darn-review--files) (list (or block node))) nil))
        (cl-loop for at = (or block node) then parent
                 for parent = (darn-review--node-parent at)
                 while parent
                 for siblings = (darn-review--children parent)
                 thereis (darn-review--first-open (cdr (memq at (if backward (reverse siblings) siblings))) backward)))))

(defun darn-review--seek (backward)
  "Go to the next open block, or if BACKWARD the previous one."
  ;; A row that the drawing has yet to delete has no place in the tree to start from.
  (when-let* ((node (car (darn-review--row-at (point)))) ((darn-review--gone-p node)))
    (let ((darn-review--slice 1.0e+INF)) (darn-review--draw)))
  (let* ((origin (car (darn-review--row-at (point))))
         (found (cond (origin (darn-review--open-from origin backward))
                      (backward (darn-review--first-open (reverse (darn-review--files)) t)))))
    (cond ((not found)
           (message "Nothing is %s" (cond ((not darn-review--summary) "loaded yet")
                                          (backward "open above here")
                                          (t "open below here"))))
          ((darn-review--unloaded-p found)
           (let ((search (setq darn-review--search (list origin))))
             (darn-review--load-file
              found nil
              (lambda (is-loaded)
                (when (eq search darn-review--search)
                  (setq darn-review--search nil)
                  (when (and is-loaded (eq origin (car (darn-review--row-at (point)))))
                    (darn-review--seek backward)))))))
          (t (darn-review--set-open found t)
             (darn-review--go-to found)))))

(defun darn-review-next ()
  "Go to the next block that is not approved, and unfold it."
  (interactive nil darn-review-mode)
  (darn-review--seek nil))

(defun darn-review-previous ()
  "Go to the previous block that is not approved, and unfold it."
  (interactive nil darn-review-mode)
  (darn-review--seek t))

;;;; Verdicts

(defun darn-review--subject ()
  "Return the row that a verdict at point is about."
  (let ((node (darn-review--node-at-point)))
    (pcase (and node (darn-review--node-role node))
      ('nil (user-error "There is nothing to review here"))
      ((or 'move 'moves) (user-error "These moves need no verdict"))
      ('diff (darn-review--node-row (darn-review--node-parent node)))
      (_ (darn-review--row-at (point))))))

(defun darn-review--describe (data)
  "Say in a few words what DATA is."
  (darn-review--escape
   (cond ((not (eq (darn-review--role data) 'file))
          (format "%s%s \"%s\"" (if (equal (plist-get data :change) "removed") "the removal of " "")
                  (plist-get data :kind) (plist-get data :label)))
         ((plist-get data :fingerprint) (plist-get data :path))
         (t (format "%s in %s" (darn-review--count (length (plist-get data :children)) "change")
                    (plist-get data :path))))))

(defun darn-review--judge (command done &optional prompt)
  "Run \"darn review COMMAND\" on the thing at point, and then say DONE.
With a PROMPT, ask for a note first."
  ;; After a quick n, point is still on the thing before.
  (when (or darn-review--search darn-review--destination)
    ;; The letters of a note that is typed on must not become commands.
    (when prompt (read-string "Still loading, so this note is only kept for M-p: " nil 'darn-review-note-history))
    (user-error "Point had not reached the next block; nothing was recorded"))
  (pcase-let* ((`(,node . ,data) (darn-review--subject))
               (file (darn-review--above node 'file))
               (what (darn-review--describe data))
               (note (and prompt (read-string (format "%s %s: " prompt what) nil 'darn-review-note-history))))
    (when (and note (string-blank-p note)) (user-error "The note is empty; nothing was recorded"))
    (darn-review--offer-to-save (expand-file-name (darn-review--argument (plist-get data :path))))
    (setq darn-review--newcomer nil)
    (darn-review--record command note file data (format "%s %s" done what))))

(defun darn-review--batches (targets)
  "Return the fingerprints of the plists TARGETS, in a list for each command line."
  (seq-partition (delete-dups (mapcar (lambda (target) (plist-get target :fingerprint)) targets))
                 darn-review--most-targets))

(defun darn-review--record (command note file data done)
  "Run \"darn review COMMAND\" with NOTE on DATA in the node FILE, and say DONE.
To approve or reject a file would take in its removals and its mode, which
are not drawn.  So the verdict goes to its children.  If those are not
loaded, a scan finds them, and must find the file as it was drawn."
  (let* ((path (plist-get data :path))
         (scope (darn-review--argument path))
         (scope (if (darn-review--folder-link-p path) (file-name-directory scope) scope))
         (start `(,command ,@(darn-review--flag "--in" scope)
                           ,@(darn-review--flag "--base" darn-review--base)
                           ,@(darn-review--flag "--as" darn-review-reviewer)
                           ,@(and darn-review-sign '("--sign"))
                           ,@(darn-review--flag "--note" note)))
         (is-whole (or (not (eq (darn-review--role data) 'file))
                       (and (equal command "comment") (plist-get data :fingerprint))))
         (batches (darn-review--batches (if is-whole (list data) (plist-get data :children))))
         (is-begun nil))
    (when (and (not is-whole) (eql (plist-get data :total) 0))
      (user-error "There is nothing to review in %s" (darn-review--escape path)))
    (darn-review--ask
     (if batches (append start (pop batches)) (list "scan" "--tree" scope))
     nil
     (lambda (json lines)
       (let ((outcome (if is-begun "Only a part was recorded" "Nothing was recorded")))
         (cond ((plist-get json :reviewer)
                (message "%s as %s" done (plist-get json :reviewer))
                (darn-review--notify lines)
                (darn-review--reload file t))
               ((or json (string-match-p "\\`error: \\(Nothing has the fingerprint\\|No such file\\)" (or (car lines) "")))
                (darn-review--notify (list (format "error: %s: %s has changed since it was drawn" outcome path)) t)
                (darn-review--reload file nil))
               (t (darn-review--notify
                   (append lines (list (format "error: darn did not confirm %s on %s"
                                               (if is-begun "all of the verdict" "the verdict") (darn-review--describe data))))
                   t)
                  (when is-begun (darn-review--reload file t)))))
       (when is-begun (darn-review--expect-recount)))
     (lambda (json)
       (let ((tree (darn-review--tree-of path json)))
         (cond ((plist-get json :reviewer) (setq is-begun t))
               ((equal (plist-get tree :fingerprint) (plist-get data :fingerprint))
                (setq batches (darn-review--batches (plist-get tree :children))))))
       (and batches (append start (pop batches)))))))

(defun darn-review--reload (file is-unasked)
  "Load what a verdict in the node FILE can have changed at first hand.
IS-UNASKED is as for `darn-review--load'."
  (if (and (not darn-review--base) (darn-review--node-parent file) (file-attributes (darn-review--file-name file))
           (not (file-directory-p (darn-review--file-name file))))
      (darn-review--load-file file is-unasked)
    (darn-review--load is-unasked)))

(defun darn-review--expect-recount ()
  "Have the tree of this folder counted again, if it has a buffer."
  (let ((tree (darn-review--buffer default-directory nil)))
    (when tree
      (with-current-buffer tree
        (setq darn-review--recount-due t)
        (darn-review--catch-up)))))

(defun darn-review-approve (&optional with-note)
  "Approve the thing at point.  With the prefix argument WITH-NOTE, add a note."
  (interactive "P" darn-review-mode)
  (darn-review--judge "approve" "Approved" (and with-note "Approve")))

(defun darn-review-reject ()
  "Reject the thing at point, with a note on why."
  (interactive nil darn-review-mode)
  (darn-review--judge "reject" "Rejected" "Reject"))

(defun darn-review-comment ()
  "Comment on the thing at point, and leave its verdict as it is."
  (interactive nil darn-review-mode)
  (darn-review--judge "comment" "Commented on" "Comment on"))

(provide 'darn-review)
;;; darn-review.el ends here
