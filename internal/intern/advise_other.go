//go:build !linux

package intern

import "unsafe"

func adviseHuge(unsafe.Pointer, int) {}
