;;; darn-review-run.el --- Run darn without making Emacs wait  -*- lexical-binding: t; -*-

;;; Commentary:

;; A run is a process, and then the reading of its JSON a slice at a time.
;; Runs take turns in a queue, so an answer is never older than the one before.

;;; Code:

(require 'cl-lib)
(require 'generator)
(require 'json)
(require 'seq)

(defgroup darn-review nil
  "Review content with darn."
  :group 'tools)

(defcustom darn-review-program "darn"
  "The darn program: a name on the variable `exec-path', or a file name."
  :type 'string)

(defconst darn-review--slice 0.02
  "For how many seconds long work goes on before it lets keys in.")

(defconst darn-review--rest 0.002
  "How many seconds pass between two slices of work.")

(defun darn-review--slice-end ()
  "Return the time at which a slice that begins now is over."
  (+ (float-time) darn-review--slice))

;;;; Reading JSON

(defun darn-review--read-whole ()
  "Read the JSON value at point, with plists for objects and lists for arrays."
  (let ((start (point)))
    (condition-case nil
        (json-parse-buffer :object-type 'plist :array-type 'list :null-object nil :false-object nil)
      ;; The native parser may be absent, and refuses a zero or half a surrogate pair.
      ((json-error void-function)
       (goto-char start)
       (let ((json-object-type 'plist) (json-array-type 'list) (json-key-type nil) (json-false nil) (json-null nil))
         (json-read))))))

(defun darn-review--skip (char)
  "Move over CHAR and return t, if it is the next thing after white space."
  (skip-chars-forward " \t\r\n")
  (when (eq (char-after) char)
    (forward-char)
    t))

(iter-defun darn-review--read-in-steps (levels)
  "Read the JSON value at point, and yield between its parts, LEVELS deep."
  (let (parts)
    (cond
     ((and (> levels 0) (darn-review--skip ?\[))
      (while (not (darn-review--skip ?\]))
        (push (if (= levels 1) (darn-review--read-whole) (iter-yield-from (darn-review--read-in-steps (1- levels))))
              parts)
        (darn-review--skip ?,)
        (iter-yield nil))
      (nreverse parts))
     ((and (> levels 0) (darn-review--skip ?{))
      (while (not (darn-review--skip ?}))
        (let ((key (intern (concat ":" (darn-review--read-whole)))))
          (darn-review--skip ?:)
          (push key parts)
          ;; A tree is one file, whose parts are two levels further down.
          (push (iter-yield-from (darn-review--read-in-steps (if (eq key :tree) 3 (1- levels)))) parts))
        (darn-review--skip ?,))
      (nreverse parts))
     (t (darn-review--read-whole)))))

;;;; One run

(defun darn-review--flag (name value)
  "Return the arguments that give the flag NAME its VALUE, or nil if that is nil.
Only an equals sign keeps a value with a leading dash from being a flag."
  (and value (list (concat name "=" value))))

(cl-defstruct (darn-review--run (:constructor darn-review--make-run) (:copier nil))
  "One call of darn.
ARGUMENTS follow \"darn review\".  THEN gets the JSON, or nil if there is
none, and the lines that tell of trouble.  Of the waiting runs that have
one KEY, only the last is made."
  arguments then key program directory process timer buffers)

(defun darn-review--find-program (program)
  "Return the file name of PROGRAM, or nil if it cannot be run."
  (if (file-name-directory program)
      (let ((file (expand-file-name program)))
        (and (file-regular-p file) (file-executable-p file) file))
    (executable-find program)))

(defun darn-review--start (run)
  "Start the process of RUN."
  (let* ((default-directory (darn-review--run-directory run))
         (program (darn-review--find-program (darn-review--run-program run))))
    (if (not program)
        (darn-review--finish
         run nil (list (format "error: Cannot find the program %s; install darn, or set darn-review-program"
                               (darn-review--run-program run))))
      (condition-case failure
          (darn-review--spawn run program)
        (file-error (darn-review--finish run nil (list (concat "error: " (error-message-string failure)))))))))

(defun darn-review--spawn (run program)
  "Make the process of RUN from the file PROGRAM."
  (let* ((output (generate-new-buffer " *darn output*" t))
         (errors (generate-new-buffer " *darn errors*" t))
         (open-streams 2)
         (sentinel (lambda (process _event)
                     (when (and (not (process-live-p process))
                                (zerop (cl-decf open-streams))
                                (darn-review--run-buffers run))
                       (darn-review--read-answer run output errors))))
         (arguments (darn-review--run-arguments run))
         (process-environment (cons "NO_COLOR=1" process-environment))
         (process-adaptive-read-buffering nil))
    (setf (darn-review--run-buffers run) (list output errors))
    (setf (darn-review--run-process run)
          (make-process :name "darn" :buffer output :sentinel sentinel
                        :command `(,program "review" ,(car arguments) "-o" "json" ,@(cdr arguments))
                        :connection-type 'pipe :coding 'utf-8-unix :noquery t
                        :stderr (make-pipe-process :name "darn errors" :buffer errors :sentinel sentinel
                                                   :coding 'utf-8-unix :noquery t)))))

(defun darn-review--read-answer (run output errors)
  "Finish RUN with what its process left in the buffers OUTPUT and ERRORS."
  (let* ((process (darn-review--run-process run))
         (status (process-exit-status process))
         (lines (with-current-buffer errors (split-string (buffer-string) "[\r\n]+" t)))
         (steps (darn-review--read-in-steps 2)))
    (cl-labels
        ((fail (why)
           (darn-review--finish run nil (append lines (list (concat "error: " why)))))
         (accept (json)
           (cond ((not (and (consp json) (string-prefix-p "darn/review" (format "%s" (plist-get json :kind)))))
                  (fail (format "%s did not answer with darn's JSON (exit status %d)"
                                (darn-review--run-program run) status)))
                 ((and (= status 1) (not lines))
                  (darn-review--finish run json '("error: darn exited with status 1")))
                 (t (darn-review--finish run json lines))))
         (read-slice ()
           (let ((answer (condition-case end
                             (with-current-buffer output
                               (let ((limit (darn-review--slice-end)))
                                 (while (< (float-time) limit) (iter-next steps))))
                           (iter-end-of-sequence (list (cdr end)))
                           (error (list nil)))))
             (if answer
                 (accept (car answer))
               (setf (darn-review--run-timer run) (run-at-time darn-review--rest nil #'read-slice))))))
      (cond ((eq (process-status process) 'signal) (fail (format "darn was ended by signal %d" status)))
            ((and (= status 2) lines) (darn-review--finish run nil lines))
            ((> status 1) (fail (format "darn exited with status %d" status)))
            (t (with-current-buffer output (goto-char (point-min)))
               (setf (darn-review--run-timer run) (run-at-time 0 nil #'read-slice)))))))

(defun darn-review--stop (run)
  "End RUN, wherever it has got to, and tell nobody."
  (let ((buffers (darn-review--run-buffers run))
        (kill-buffer-query-functions nil))
    (setf (darn-review--run-buffers run) nil)
    (when (darn-review--run-timer run) (cancel-timer (darn-review--run-timer run)))
    (mapc #'kill-buffer buffers)))

(defun darn-review--finish (run json lines)
  "End RUN, and hand on its JSON and the LINES that tell of trouble."
  (darn-review--stop run)
  (funcall (darn-review--run-then run) json lines))

;;;; Taking turns

(cl-defstruct (darn-review--queue (:constructor darn-review--make-queue) (:copier nil))
  "The runs of one buffer.  It outlives the buffer, so that no verdict is lost."
  current waiting)

(defun darn-review--enqueue (queue arguments key then &optional next)
  "Let QUEUE run darn with ARGUMENTS in `default-directory'.
KEY and THEN are as in the structure `darn-review--run'.  NEXT gets each
JSON first, and may return the arguments of a further call in the same turn."
  (let ((run (darn-review--make-run
              :arguments arguments :key key :program darn-review-program :directory default-directory)))
    (setf (darn-review--run-then run)
          (lambda (json lines)
            (if (setf (darn-review--run-arguments run) (and json next (funcall next json)))
                (darn-review--start run)
              (setf (darn-review--queue-current queue) nil)
              (unwind-protect (funcall then json lines)
                (darn-review--advance queue)))))
    (setf (darn-review--queue-waiting queue)
          (append (seq-remove (lambda (other) (and key (equal key (darn-review--run-key other))))
                              (darn-review--queue-waiting queue))
                  (list run)))
    (darn-review--advance queue)))

(defun darn-review--advance (queue)
  "Start the next run of QUEUE, unless one is under way."
  (when (and (not (darn-review--queue-current queue)) (darn-review--queue-waiting queue))
    (darn-review--start (setf (darn-review--queue-current queue) (pop (darn-review--queue-waiting queue))))))

(defun darn-review--drop (queue test)
  "Stop and forget each run of QUEUE whose key passes TEST."
  (let ((current (darn-review--queue-current queue))
        (dropped (lambda (run) (funcall test (darn-review--run-key run)))))
    (setf (darn-review--queue-waiting queue) (seq-remove dropped (darn-review--queue-waiting queue)))
    (when (and current (funcall dropped current))
      (darn-review--stop current)
      (setf (darn-review--queue-current queue) nil)
      (darn-review--advance queue))))

(defun darn-review--queue-busy-p (queue)
  "Return non-nil if QUEUE has a run that is not finished."
  (or (darn-review--queue-current queue) (darn-review--queue-waiting queue)))

(provide 'darn-review-run)
;;; darn-review-run.el ends here
