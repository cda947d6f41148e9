package cdp

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"
)

// startTree starts the browser in a job object, which Windows ends when our
// handle to it closes, and returns a function that closes it. Windows has no
// descriptors 3 and 4: the pipe's handles are inherited and named in a switch.
func startTree(cmd *exec.Cmd, in, out *os.File, _ bool) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	for _, f := range []*os.File{in, out} {
		if err := windows.SetHandleInformation(windows.Handle(f.Fd()), windows.HANDLE_FLAG_INHERIT, windows.HANDLE_FLAG_INHERIT); err != nil {
			return nil, err
		}
		cmd.SysProcAttr.AdditionalInheritedHandles = append(cmd.SysProcAttr.AdditionalInheritedHandles, syscall.Handle(f.Fd()))
	}
	cmd.Args = append(cmd.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", in.Fd(), out.Fd()),
		"--do-not-de-elevate", "--edge-skip-compat-layer-relaunch") // a relaunch would lose the handles
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	// Without a job the browser still exits when the pipe closes.
	job, err := confine(cmd.Process.Pid)
	return func() {
		_ = cmd.Process.Kill()
		if err == nil {
			_ = windows.CloseHandle(job)
		}
	}, nil
}

func confine(pid int) (windows.Handle, error) {
	proc, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(pid))
	if err != nil {
		return 0, err
	}
	defer func() { _ = windows.CloseHandle(proc) }()
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		err = windows.AssignProcessToJobObject(job, proc)
	}
	if err != nil {
		return 0, errors.Join(err, windows.CloseHandle(job))
	}
	return job, nil
}

// registeredBrowser returns the ProgId that opens https links, such as "ChromeHTML".
func registeredBrowser() string {
	key, err := registry.OpenKey(registry.CURRENT_USER,
		`Software\Microsoft\Windows\Shell\Associations\UrlAssociations\https\UserChoice`, registry.QUERY_VALUE)
	if err != nil {
		return ""
	}
	defer key.Close()
	id, _, _ := key.GetStringValue("ProgId")
	return id
}

// profileOpenElsewhere reports whether a browser holds the profile's lock file.
func profileOpenElsewhere(dir string) bool {
	f, err := os.OpenFile(filepath.Join(dir, "lockfile"), os.O_WRONLY, 0)
	if err == nil {
		_ = f.Close()
	}
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION)
}

func writable(dir string) bool { return isDir(dir) }

// ownedByUs is true because each user has a temporary folder of their own.
func ownedByUs(os.FileInfo) bool { return true }

func sharedMemoryIsSmall() bool { return false }
