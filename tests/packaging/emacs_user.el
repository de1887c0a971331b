;;; emacs_user.el --- What a user of darn-review does and sees  -*- lexical-binding: t; -*-

(require 'ert)
(require 'json)
(require 'darn-review)

(defvar project nil "The folder of the test's project.")

(defun write (name text)
  (let ((file (concat project name))
        (coding-system-for-write 'utf-8-unix))
    (make-directory (file-name-directory file) t)
    (write-region text nil file nil 'silent)))

(defun run (program &rest arguments)
  (with-temp-buffer
    (setq default-directory project)
    (should (equal (list (apply #'call-process program nil t nil arguments) (buffer-string))
                   (list 0 (buffer-string))))
    (buffer-string)))

(defun commit ()
  (run "git" "add" "-A")
  (run "git" "-c" "user.name=Ana" "-c" "user.email=ana@example.org" "commit" "-q" "-m" "Change"))

(defun program (script)
  "Write a shell SCRIPT that stands in for darn, and return its name."
  (write ".git/program" (concat "#!/bin/sh\n" script "\n"))
  (set-file-modes (concat project ".git/program") #o755)
  (concat project ".git/program"))

(defun ledger (&rest keys)
  "Return the values of KEYS in each record of the ledger."
  (let ((file (concat project ".darn/reviews.jsonl"))
        (coding-system-for-read 'utf-8))
    (and (file-exists-p file)
         (mapcar (lambda (line) (let ((record (json-read-from-string line)))
                                  (mapcar (lambda (key) (alist-get key record)) keys)))
                 (with-temp-buffer (insert-file-contents file) (split-string (buffer-string) "\n" t))))))

(defmacro in-project (files &rest body)
  "Run BODY in a new repository with FILES, which are names and texts by turns."
  (declare (indent 1))
  `(let ((project (file-name-as-directory (make-temp-file "darn project " t)))
         (before (buffer-list))
         (files (list ,@files))
         (darn-review-recount-delay nil)
         (darn-review-base-history nil))
     (unwind-protect
         (progn (while files (write (pop files) (pop files)))
                (run "git" "init" "-q")
                (run "git" "config" "user.email" "ana@example.org")
                (delete-other-windows)
                (switch-to-buffer (generate-new-buffer "start"))
                (setq default-directory project)
                ,@body)
       (dolist (buffer (seq-difference (buffer-list) before))
         (when (buffer-live-p buffer)
           (with-current-buffer buffer (set-buffer-modified-p nil) (kill-buffer))))
       (delete-directory project t))))

(defun busy-p (buffer)
  (with-current-buffer buffer
    (and darn-review--queue
         (or (darn-review--queue-busy-p darn-review--queue) darn-review--drawing darn-review--recount-timer))))

(defun wait-until (test)
  (with-timeout (120 (ert-fail "Emacs waited in vain"))
    (while (not (funcall test)) (accept-process-output nil 0.01))))

(defun settle ()
  (wait-until (lambda () (not (seq-some #'busy-p (buffer-list))))))

(defun type (keys &optional text)
  "Press KEYS, and answer their question with TEXT."
  (execute-kbd-macro (vconcat (kbd keys) text (and text (kbd "RET"))))
  (set-buffer (window-buffer)))

(defun press (keys &optional text)
  "Do as `type' does, and wait for all that follows from it."
  (type keys text)
  (settle))

(defun review ()
  (press "M-x" "darn-review"))

(defun plain (text)
  "Return TEXT with single spaces, and with the fold marks that any terminal has."
  (string-trim (replace-regexp-in-string " +" " " (string-replace "▸" ">" (string-replace "▾" "v" text)))))

(defun line-at (position)
  (save-excursion
    (goto-char position)
    (plain (buffer-substring-no-properties (line-beginning-position) (line-end-position)))))

(defun here ()
  (line-at (point)))

(defun screen ()
  "Return the lines of the buffer below its title."
  (cdr (mapcar #'plain (split-string (buffer-substring-no-properties (point-min) (point-max)) "\n" t))))

(defun shows (&rest lines)
  (should (equal (screen) lines)))

(defun has (regexp)
  (should (string-match-p regexp (string-join (screen) "\n"))))

(defun point-on (text)
  (goto-char (point-min))
  (forward-line)
  (let ((case-fold-search nil)) (search-forward text))
  (goto-char (match-beginning 0)))

(defun faces-of (text)
  (save-excursion (point-on text) (flatten-tree (get-text-property (point) 'face))))

(defun echoed ()
  (with-current-buffer (messages-buffer) (line-at (1- (point-max)))))

(defun run-share (share shares)
  "Run every SHARES-th test, from the one with the index SHARE, and exit."
  (ert-run-tests-batch-and-exit
   (cons 'member (cl-loop for test in (ert-select-tests t t) for index from 0
                          if (= (% index shares) share) collect (ert-test-name test)))))
