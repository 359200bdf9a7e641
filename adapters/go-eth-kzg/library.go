package goethkzg

import (
	"errors"
	"runtime"
	"sync"
	"unsafe"
)

type (
	// settings is ckzg.h's KZGSettings.
	settings [10]uintptr
	// status is its C_KZG_RET.
	status  = int32
	pointer = unsafe.Pointer
)

// The functions of ckzg.h and ckzg_go.h, which link fills in: with cgo or without.
var library struct {
	lastError    func() string
	load         func(out *settings, points pointer, threads uintptr) status
	limit        func(out, s *settings, threads uintptr) status
	free         func(s *settings)
	commit       func(out, blob pointer, s *settings) status
	open         func(proof, y, blob, z pointer, s *settings) status
	proveBlob    func(out, blob, commitment pointer, s *settings) status
	extend       func(cells, proofs, blob pointer, s *settings) status
	recover      func(cells, proofs, indices, known pointer, count uint64, s *settings) status
	checkOpening func(holds *bool, commitment, z, y, proof pointer, s *settings) status
	checkBlobs   func(holds *bool, blobs, commitments, proofs pointer, count uint64, s *settings) status
	checkCells   func(holds *bool, commitments, indices, cells, proofs pointer, count uint64, s *settings) status
}

var linked = sync.OnceValue(link)

// A goroutine in C holds a thread, and Go starts another in its place. So all but a few wait here instead.
var turns = sync.OnceValue(func() chan struct{} { return make(chan struct{}, runtime.GOMAXPROCS(0)) })

// enter makes a call to the library when it is this goroutine's turn.
func enter(call func() status) error {
	turns() <- struct{}{}
	defer func() { <-turns() }()
	// The message is kept by the thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if call() != 0 {
		return errors.New("fixbase: " + library.lastError())
	}
	return nil
}

// newSettings gives what fill loads, which the garbage collector frees.
func newSettings(fill func(out *settings) status) (*settings, error) {
	s := new(settings)
	if err := enter(func() status { return fill(s) }); err != nil {
		return nil, err
	}
	runtime.SetFinalizer(s, library.free)
	return s, nil
}

func first[T any](items []T) pointer { return pointer(unsafe.SliceData(items)) }

// gather puts arrays end to end. If one is nil the result is nil, which the library refuses.
func gather[T any](arrays []*T) pointer {
	gathered := make([]T, len(arrays))
	for index, array := range arrays {
		if array == nil {
			return nil
		}
		gathered[index] = *array
	}
	return first(gathered)
}
