;;; darn-review-load.el --- Fill a review buffer from darn's answers  -*- lexical-binding: t; -*-

;;; Commentary:

;; The tree starts as a list of files with their counts, and a file's content is
;; loaded when it is needed.  The changes since a base are loaded all at once.
;;
;; A verdict names the fingerprint that its row was drawn with.  So when Emacs
;; loads on its own account, it keeps each fingerprint, or says that it has not.

;;; Code:

(require 'darn-review-rows)

(defcustom darn-review-hide-approved nil
  "Whether files that are wholly approved are left out of the tree."
  :type 'boolean
  :group 'darn-review)

(defcustom darn-review-recount-delay 5
  "How many quiet seconds after a verdict all the files are counted again.
Identical blocks share a verdict, so it may change other files too.
With nil, those are brought up to date only by a refresh."
  :type '(choice number (const :tag "Never" nil))
  :group 'darn-review)

(defconst darn-review--most-unfolded 200
  "Up to how many changes the view of the changes starts unfolded.")

(defvar-local darn-review--queue nil "The runs of this buffer.")
(defvar-local darn-review--base nil "The ref that this buffer shows the changes since, or nil for the tree.")
(defvar-local darn-review--summary nil "The line below the title, once there is an answer.")
(defvar-local darn-review--notices nil "The lines of errors and warnings since the last refresh, the newest run first.")
(defvar-local darn-review--last-notice nil "The first of `darn-review--notices', for the header line.")
(defvar-local darn-review--outdated nil "The unfolded files that are still to be loaded again.")
(defvar-local darn-review--recount-due nil "Whether there has been a verdict since the files were counted.")
(defvar-local darn-review--recount-timer nil "The timer that will count the files again.")

;;;; Asking and showing

(defun darn-review--ask (arguments key then &optional next)
  "Run \"darn review\" with ARGUMENTS, and show what THEN does to the tree.
THEN gets the JSON or nil, and the lines that tell of trouble.  Of the
waiting runs that have one KEY, only the last is made.  NEXT is as for
`darn-review--enqueue'."
  (let ((buffer (current-buffer)))
    (darn-review--drop darn-review--queue (lambda (other) (eq other 'recount)))
    (setq mode-line-process ":running")
    (force-mode-line-update)
    (darn-review--enqueue
     darn-review--queue arguments key
     (lambda (json lines)
       (if (not (buffer-live-p buffer))
           (when lines (message "darn: %s" (mapconcat #'identity lines "\n")))
         (with-current-buffer buffer
           (funcall then json lines)
           (darn-review--show)
           (darn-review--catch-up))))
     next)))

(defun darn-review--notify (lines &optional repeats)
  "Show LINES at the top until the next refresh, and echo those that are new.
If REPEATS is non-nil, echo them all."
  (when lines
    (let ((known (make-hash-table :test #'equal)))
      (dolist (line darn-review--notices) (puthash line t known))
      (let ((news (if repeats lines (seq-remove (lambda (line) (gethash line known)) lines))))
        (when news
          (setq darn-review--notices (delete-dups (append news darn-review--notices nil)))
          (message "%s" (mapconcat #'darn-review--escape news "\n")))))))

(defun darn-review--files ()
  "Return the nodes right below the top."
  (darn-review--children darn-review--root))

(defun darn-review--set-files (files)
  "Make the plists FILES the children of the top."
  (darn-review--set-data darn-review--root (list :role 'top :children files)))

(defun darn-review--show ()
  "Draw the tree, with the coverage and the notices as they now are."
  (let ((hidden 0)
        (folder (abbreviate-file-name default-directory)))
    (dolist (file (darn-review--files))
      (when (setf (darn-review--node-hidden file)
                  (and darn-review-hide-approved (equal (darn-review--get file :status) "approved")))
        (cl-incf hidden)))
    (darn-review--set-data
     darn-review--root
     (list :role 'top
           :children (darn-review--get darn-review--root :children)
           :title (if darn-review--base
                      (format "Changes since %s in %s" darn-review--base folder)
                    (format "Review of %s" folder))
           :summary (concat (or darn-review--summary (if darn-review--notices "Nothing is loaded." "Loading..."))
                            (and (> hidden 0) (darn-review--detail "  %s hidden" (darn-review--count hidden "file"))))
           :notices darn-review--notices)))
  (setq darn-review--last-notice (and darn-review--notices (darn-review--escape (car darn-review--notices)))
        header-line-format (and darn-review--last-notice '(:propertize darn-review--last-notice face warning)))
  (darn-review--draw))

(defun darn-review--catch-up ()
  "Do what can wait until no run that the user asked for is left."
  (while (and darn-review--outdated (not (darn-review--queue-busy-p darn-review--queue)))
    (pcase-let ((`(,file . ,is-unasked) (pop darn-review--outdated)))
      (when (darn-review--node-parent file) (darn-review--load-file file is-unasked))))
  (unless (darn-review--queue-busy-p darn-review--queue)
    (setq mode-line-process nil)
    (force-mode-line-update)
    (when darn-review--recount-timer (cancel-timer darn-review--recount-timer))
    (setq darn-review--recount-timer
          (and darn-review--recount-due darn-review-recount-delay
               (run-at-time darn-review-recount-delay nil #'darn-review--recount (current-buffer))))))

(defun darn-review--recount (buffer)
  "Count the files of BUFFER again, unless it has other work."
  (when (buffer-live-p buffer)
    (with-current-buffer buffer
      (setq darn-review--recount-timer nil)
      (unless (darn-review--queue-busy-p darn-review--queue) (darn-review--load-files t)))))

(defun darn-review--load (&optional is-unasked)
  "Load all of this buffer.  IS-UNASKED is non-nil if the user did not ask."
  (if darn-review--base (darn-review--load-changes is-unasked) (darn-review--load-files is-unasked)))

;;;; The tree

(defun darn-review--tally (counts-list)
  "Add up COUNTS-LIST, whose plists have a count for each status."
  (let ((sums (mapcan (pcase-lambda (`(,_ ,key))
                        (list key (cl-loop for counts in counts-list sum (or (plist-get counts key) 0))))
                      darn-review--statuses)))
    `(:total ,(apply #'+ (seq-filter #'numberp sums)) ,@sums)))

(defun darn-review--tally-blocks (blocks)
  "Return the counts of the plists BLOCKS, and of the blocks in any sections."
  (darn-review--tally
   (mapcar (lambda (data)
             (if (eq (darn-review--role data) 'section)
                 (darn-review--tally-blocks (plist-get data :children))
               (list (cadr (assoc (plist-get data :status) darn-review--statuses)) 1)))
           blocks)))

(defun darn-review--worst (counts)
  "Return the worst status that COUNTS has any of."
  (or (cl-loop for (status key) in darn-review--statuses if (> (plist-get counts key) 0) return status) "approved"))

(defun darn-review--sum-up ()
  "Work out the coverage from the files as they are shown."
  (let* ((counts (darn-review--tally (mapcar #'darn-review--node-data (darn-review--files))))
         (total (plist-get counts :total))
         (approved (plist-get counts :approved)))
    (setq darn-review--summary
          ;; Rounding down keeps 100 for when all is approved.
          (concat (format "Coverage %.1f%%: %d of %s approved" (if (zerop total) 100 (/ (/ (* 1000 approved) total) 10.0))
                          approved (darn-review--count total "block"))
                  (mapconcat (pcase-lambda (`(,status ,key ,face))
                               (if (or (eq key :approved) (zerop (plist-get counts key)))
                                   ""
                                 (concat ", " (propertize (format "%d %s" (plist-get counts key) status) 'face face))))
                             darn-review--statuses "")))))

(defun darn-review--load-files (is-unasked)
  "Load the list of files.  If IS-UNASKED, no file gets another fingerprint."
  (darn-review--ask
   '("stats" "--files") (if is-unasked 'recount 'all)
   (lambda (json lines)
     (darn-review--notify lines (not json))
     (setq darn-review--recount-due nil)
     (when json
       (let ((known (make-hash-table :test #'equal :size (length (darn-review--files)))))
         (dolist (file (darn-review--files)) (puthash (darn-review--get file :path) file known))
         (darn-review--set-files
          (mapcar (lambda (counts) (darn-review--counted-file counts (gethash (plist-get counts :path) known) is-unasked))
                  (plist-get json :files))))
       (darn-review--sum-up)))))

(defun darn-review--counted-file (counts file is-unasked)
  "Return the data of a file that darn has new COUNTS for.
FILE is its node, if it has one.  IS-UNASKED is as for `darn-review--load'."
  (let* ((old (and file (darn-review--node-data file)))
         (is-edited (not (equal (plist-get old :fingerprint) (plist-get counts :fingerprint))))
         (is-same (and (not is-edited)
                       (cl-loop for (_ key) in darn-review--statuses
                                always (eql (plist-get old key) (plist-get counts key))))))
    (cond ((and file is-unasked (or is-edited is-same)) old)
          ((and file (darn-review--node-open file))
           (push (cons file is-unasked) darn-review--outdated)
           old)
          ((and is-same (not (plist-get old :loaded)) (not (plist-get old :unreadable))) old)
          (t `(:role file :kind "file" :status ,(darn-review--worst counts) ,@counts)))))

(defun darn-review--argument (path)
  "Return PATH, as darn gave it, in a form that nothing takes for a flag or a home."
  (if (and (file-name-absolute-p path) (not (string-prefix-p "~" path))) path (concat "./" path)))

(defun darn-review--folder-link-p (path)
  "Return non-nil if PATH is a link to a folder, which darn follows if it is named."
  (let ((file (darn-review--argument path)))
    (and (file-symlink-p file) (file-directory-p file))))

(defun darn-review--tree-of (path json)
  "Return the tree of the file PATH in JSON, which a scan gave."
  (seq-find (lambda (tree) (equal (plist-get tree :path) path)) (plist-get json :tree)))

(defun darn-review--load-file (file is-unasked &optional then)
  "Load the content of the node FILE.
If IS-UNASKED, tell the user if it is not what was shown.  THEN is called
with non-nil if the file could be loaded, and otherwise with nil."
  (let ((path (darn-review--get file :path)))
    (darn-review--ask
     (list "scan" "--tree" (darn-review--argument path)) (and (not then) (list 'file path))
     (lambda (json lines)
       (let ((tree (darn-review--tree-of path json)))
         (when (and json (not tree) (darn-review--folder-link-p path))
           (push (format "warning: %s cannot be unfolded, since it is a link to the folder %s"
                         path (file-symlink-p (darn-review--argument path)))
                 lines))
         (darn-review--notify lines (not tree))
         (when (and tree is-unasked (not (equal (plist-get tree :fingerprint) (darn-review--get file :fingerprint))))
           (darn-review--notify (list (format "warning: %s has changed since it was drawn, and is drawn anew" path)) t))
         (darn-review--set-data
          file (if tree
                   `(:role file :loaded t ,@(darn-review--tally-blocks (plist-get tree :children)) ,@tree)
                 `(:unreadable t ,@(darn-review--node-data file))))
         (darn-review--sum-up)
         (when then (funcall then tree)))))))

;;;; The changes since a base

(defun darn-review--load-changes (is-unasked)
  "Load the diff.  If IS-UNASKED, tell the user of each change that is new."
  (darn-review--ask
   (cons "diff" (darn-review--flag "--base" darn-review--base)) (if is-unasked 'changes 'all)
   (lambda (json lines)
     (darn-review--notify lines (not json))
     (when json
       (let* ((changes (plist-get json :blocks))
              (total (plist-get (plist-get json :summary) :total))
              (unfolds (<= (length changes) darn-review--most-unfolded)))
         (when is-unasked (darn-review--notify-of-news changes))
         (darn-review--set-files (nconc (darn-review--changed-files changes unfolds)
                                        (darn-review--settled-moves (plist-get json :moves) unfolds)))
         (setq darn-review--summary
               (if (zerop total)
                   "No block has changed."
                 (format "%d of %s approved" (- total (length changes)) (darn-review--count total "change")))))))))

(defun darn-review--notify-of-news (blocks)
  "Name each file that has one of BLOCKS which this buffer does not show."
  (let ((shown (make-hash-table :test #'equal)))
    (dolist (file (darn-review--files))
      (dolist (change (darn-review--get file :children)) (puthash (plist-get change :fingerprint) t shown)))
    (darn-review--notify
     (delete-dups (cl-loop for change in blocks
                           unless (gethash (plist-get change :fingerprint) shown)
                           collect (format "warning: %s has changes that were not shown before" (plist-get change :path))))
     t)))

(defun darn-review--changed-files (blocks unfolds)
  "Group BLOCKS into the data of their files, which start open if UNFOLDS."
  (let ((by-path (make-hash-table :test #'equal)))
    (dolist (change blocks)
      (push `(:open t :children ,(plist-get change :diff) ,@change) (gethash (plist-get change :path) by-path)))
    (cl-loop for path being the hash-keys of by-path using (hash-values own)
             collect (list :role 'file :path path :open unfolds
                           :status (darn-review--worst (darn-review--tally-blocks own))
                           :children (nreverse own)))))

(defun darn-review--settled-moves (moves unfolds)
  "Return a list with one group, or with none if it would be empty.
The group has those MOVES that are not open, and starts open if UNFOLDS."
  (let ((settled (cl-loop for move in moves
                          unless (plist-get move :open)
                          collect `(:role move :status ,(and (plist-get move :needs_approval) "approved")
                                          :path ,(plist-get (plist-get move :to) :path)
                                          :line ,(plist-get (plist-get move :to) :line) ,@move))))
    (and settled
         `((:role moves :label "Moves that need no verdict" :children ,settled
                  :open ,(and unfolds (<= (length settled) darn-review--most-unfolded)))))))

(provide 'darn-review-load)
;;; darn-review-load.el ends here
