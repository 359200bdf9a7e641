package goethkzg

import (
	"runtime"
	"sync"
)

// Context is a loaded setup, with its tables. Any number of goroutines may share one.
//
// Calls share GOMAXPROCS threads, or as many as FIXBASE_THREADS says. A call whose numGoRoutines is positive
// uses at most that many. A false proof is an error.
type Context struct {
	all *settings
	// limits has a *limit for each positive numGoRoutines that a call has had.
	limits *sync.Map
}

// A limit is the settings whose calls share a few threads.
type limit struct {
	settings func() (*settings, error)
	inUse    sync.Mutex
}

// NewContext4096Secure loads the setup of Ethereum's mainnet.
func NewContext4096Secure() (*Context, error) { return load(nil) }

// NewContext4096 loads a setup, and refuses points that are none. The tables are ready when it returns; the
// folder that FIXBASE_CACHE names keeps them between runs.
func NewContext4096(trustedSetup *JSONTrustedSetup) (*Context, error) {
	if len(trustedSetup.SetupG2) < 2 {
		return nil, errTooFewG2Points
	}
	if len(trustedSetup.SetupG2) < scalarsPerCell {
		panic("The number of G2 points in the trusted setup is less than the number of scalars per blob")
	}
	points, err := trustedSetup.points()
	if err != nil {
		return nil, err
	}
	return load(first(points))
}

func load(points pointer) (*Context, error) {
	if err := linked(); err != nil {
		return nil, err
	}
	all, err := newSettings(func(out *settings) status {
		return library.load(out, points, uintptr(runtime.GOMAXPROCS(0)))
	})
	if err != nil {
		return nil, err
	}
	return &Context{all, new(sync.Map)}, nil
}

func (c *Context) limit(threads int) *limit {
	settings := func() (*settings, error) {
		return newSettings(func(out *settings) status { return library.limit(out, c.all, uintptr(threads)) })
	}
	found, _ := c.limits.LoadOrStore(threads, &limit{settings: sync.OnceValues(settings)})
	return found.(*limit)
}

// run makes a call on at most that many threads, or on all if the number is not positive.
func (c *Context) run(threads int, call func(*settings) status, inputs ...input) (err error) {
	s := c.all
	if threads > 0 {
		// The number limits one call, and not all together. So a call that finds those threads busy uses its own.
		limit := c.limit(threads)
		if limit.inUse.TryLock() {
			defer limit.inUse.Unlock()
		} else {
			limit = c.limit(1)
		}
		if s, err = limit.settings(); err != nil {
			return err
		}
	}
	if err = enter(func() status { return call(s) }); err != nil {
		return explain(err, inputs...)
	}
	return nil
}

// runMSM is run, for the calls in which go-eth-kzg has a limit on numGoRoutines.
func (c *Context) runMSM(threads int, call func(*settings) status, inputs ...input) error {
	if threads >= 1024 {
		return explain(errTooManyGoRoutines, inputs...)
	}
	return c.run(threads, call, inputs...)
}

// check is run, for a verifier.
func (c *Context) check(call func(holds *bool, s *settings) status, inputs ...input) error {
	var holds bool
	err := c.run(0, func(s *settings) status { return call(&holds, s) }, inputs...)
	if err == nil && !holds {
		return errFalseProof
	}
	return err
}
