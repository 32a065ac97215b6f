package intern

import (
	"syscall"
	"unsafe"
)

// adviseHuge asks for huge pages, which halve the cost of a random access to a
// large table, and spare most page faults. The range is rounded out to whole huge
// pages. It is only advice, so an error changes nothing.
func adviseHuge(at unsafe.Pointer, bytes int) {
	const huge = 2 << 20
	from, to := uintptr(at)&^(huge-1), (uintptr(at)+uintptr(bytes)+huge-1)&^(huge-1)
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, from, to-from, syscall.MADV_HUGEPAGE)
}
