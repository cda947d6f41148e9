package a2a

import (
	"context"
	"slices"
	"sync"
	"time"

	protocol "github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv/taskstore"
)

// maxTasks is how many tasks are remembered. The oldest that is not open goes first.
const maxTasks = 500

// store is the library's in-memory store, one for each task, because that store
// cannot forget a task.
type store struct {
	isOpen func(protocol.TaskInfo) bool

	mu    sync.Mutex
	tasks []*storedTask
}

type storedTask struct {
	*taskstore.InMemory
	info    protocol.TaskInfo
	updated time.Time
}

func newStore(isOpen func(protocol.TaskInfo) bool) *store { return &store{isOpen: isOpen} }

// inMemory has a single owner, as all callers share one token.
func inMemory(now func() time.Time) *taskstore.InMemory {
	return taskstore.NewInMemory(&taskstore.InMemoryStoreConfig{
		Authenticator: func(context.Context) (string, error) { return "caller", nil }, TimeProvider: now,
	})
}

// withoutHistory drops the caller's messages, which may hold a password.
func withoutHistory(task *protocol.Task) *protocol.Task {
	bare := *task
	bare.History = nil
	return &bare
}

func (s *store) find(id protocol.TaskID) *storedTask {
	if i := slices.IndexFunc(s.tasks, func(t *storedTask) bool { return t.info.TaskID == id }); i >= 0 {
		return s.tasks[i]
	}
	return nil
}

func (s *store) Create(ctx context.Context, task *protocol.Task) (taskstore.TaskVersion, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.find(task.ID) != nil {
		return taskstore.TaskVersionMissing, taskstore.ErrTaskAlreadyExists
	}
	if len(s.tasks) >= maxTasks {
		if i := slices.IndexFunc(s.tasks, func(t *storedTask) bool { return !s.isOpen(t.info) }); i >= 0 {
			s.tasks = slices.Delete(s.tasks, i, i+1)
		}
	}
	stored := &storedTask{inMemory(time.Now), task.TaskInfo(), time.Now()}
	version, err := stored.Create(ctx, withoutHistory(task))
	if err == nil {
		s.tasks = append(s.tasks, stored)
	}
	return version, err
}

func (s *store) Update(ctx context.Context, update *taskstore.UpdateRequest) (taskstore.TaskVersion, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	stored := s.find(update.Task.ID)
	if stored == nil {
		return taskstore.TaskVersionMissing, protocol.ErrTaskNotFound
	}
	bare := *update
	bare.Task, stored.updated = withoutHistory(update.Task), time.Now()
	return stored.Update(ctx, &bare)
}

func (s *store) Get(ctx context.Context, id protocol.TaskID) (*taskstore.StoredTask, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if stored := s.find(id); stored != nil {
		return stored.Get(ctx, id)
	}
	return nil, protocol.ErrTaskNotFound
}

// List gathers the tasks into one of the library's stores, for its filters and paging.
func (s *store) List(ctx context.Context, request *protocol.ListTasksRequest) (*protocol.ListTasksResponse, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var updated time.Time
	all := inMemory(func() time.Time { return updated })
	for _, stored := range s.tasks {
		current, err := stored.Get(ctx, stored.info.TaskID)
		if updated = stored.updated; err == nil {
			_, err = all.Create(ctx, current.Task)
		}
		if err != nil {
			return nil, err
		}
	}
	return all.List(ctx, request)
}
