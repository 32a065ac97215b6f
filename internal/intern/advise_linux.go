package intern

import (
	"syscall"
	"unsafe"
)

// adviseHuge asks for huge pages, which halve the cost of a random access to a
// large table. It is only advice, so an error changes nothing.
func adviseHuge(at unsafe.Pointer, bytes int) {
	_ = syscall.Madvise(unsafe.Slice((*byte)(at), bytes), syscall.MADV_HUGEPAGE)
}
