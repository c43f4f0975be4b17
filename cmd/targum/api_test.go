package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// goCommand runs the go tool offline in a folder, and returns what it prints.
func goCommand(t *testing.T, folder string, args ...string) string {
	t.Helper()
	var failure strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir, cmd.Stderr = folder, &failure
	cmd.Env = append(cmd.Environ(), "GOPROXY=off", "GOFLAGS=", "GOWORK=")
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, &failure)
	}
	return string(out)
}

func TestAnotherModuleCanTrainAlignAndTranslate(t *testing.T) {
	t.Parallel()
	root, folder := must(filepath.Abs("../..")), t.TempDir()
	must(0, os.CopyFS(folder, os.DirFS(filepath.Join(root, "testdata", "program"))))
	goCommand(t, folder, "mod", "init", "example.com/program")
	goCommand(t, folder, "work", "init", ".", root)
	got := goCommand(t, folder, "run", ".", must(filepath.Abs("sample/everyday")))
	if want := "¿Dónde está mi coche?\n[[{0 0} {1 1}]]\n3 4 0 true\n"; got != want {
		t.Errorf("it printed\n%s\nand not\n%s", got, want)
	}
}

func isInternal(path string) bool {
	return strings.HasPrefix(path, module) && strings.Contains(path+"/", "/internal/")
}

// publicPackages loads the types of all that another module can import.
func publicPackages(t *testing.T) (public []*types.Package) {
	var paths []string
	exports := map[string]string{}
	const format = `{{if ne .Name "main"}}{{.ImportPath}} {{.Export}}{{end}}`
	listing := goCommand(t, ".", "list", "-export", "-deps", "-pgo=off", "-f", format, module+"...")
	for line := range strings.Lines(listing) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exports[path] = file
		if strings.HasPrefix(path, module) && !isInternal(path) {
			paths = append(paths, path)
		}
	}
	open := func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) }
	loader := importer.ForCompiler(token.NewFileSet(), "gc", open)
	for _, path := range paths {
		public = append(public, must(loader.Import(path)))
	}
	return public
}

// An apiWalk finds the internal types that a user would have to name, and cannot.
type apiWalk struct {
	aliased map[*types.TypeName]bool
	seen    map[*types.Named]bool
	faults  []string
}

func unnameableTypes(packages []*types.Package) []string {
	w := apiWalk{aliased: map[*types.TypeName]bool{}, seen: map[*types.Named]bool{}}
	var exported []types.Object
	for _, p := range packages {
		for _, name := range p.Scope().Names() {
			if token.IsExported(name) {
				exported = append(exported, p.Scope().Lookup(name))
			}
		}
	}
	for _, object := range exported {
		_, isType := object.(*types.TypeName)
		if named, ok := types.Unalias(object.Type()).(*types.Named); ok && isType {
			w.aliased[named.Obj()] = true
		}
	}
	for _, object := range exported {
		w.walk(object.Pkg().Name()+"."+object.Name(), object.Type())
	}
	return w.faults
}

func (w *apiWalk) walk(user string, typ types.Type) {
	switch typ := types.Unalias(typ).(type) {
	case *types.Named:
		w.walkNamed(user, typ)
	case *types.Map:
		w.walk(user, typ.Key())
		w.walk(user, typ.Elem())
	case interface{ Elem() types.Type }: // a pointer, a slice, an array or a channel
		w.walk(user, typ.Elem())
	case *types.Signature:
		w.walk(user, typ.Params())
		w.walk(user, typ.Results())
	case *types.Tuple:
		for variable := range typ.Variables() {
			w.walk(user, variable.Type())
		}
	case *types.Struct:
		for field := range typ.Fields() {
			w.walkMember(user, field)
		}
	case *types.Interface:
		for method := range typ.Methods() {
			w.walkMember(user, method)
		}
	}
}

func (w *apiWalk) walkMember(user string, member types.Object) {
	if member.Exported() {
		w.walk(user+"."+member.Name(), member.Type())
	}
}

// walkNamed follows the fields of an internal type that has an alias, but not its methods, which go doc does not show.
func (w *apiWalk) walkNamed(user string, named *types.Named) {
	for argument := range named.TypeArgs().Types() {
		w.walk(user, argument)
	}
	owner := named.Obj().Pkg()
	if owner == nil || !strings.HasPrefix(owner.Path(), module) || w.seen[named] {
		return
	}
	if isInternal(owner.Path()) && !w.aliased[named.Obj()] {
		w.faults = append(w.faults, fmt.Sprintf("%s needs %s, which has no public alias", user, named))
		return
	}
	w.seen[named] = true
	w.walk(user, named.Underlying())
	if !isInternal(owner.Path()) {
		for method := range types.NewMethodSet(types.NewPointer(named)).Methods() {
			w.walkMember(user, method.Obj())
		}
	}
}

func TestPublicPackagesNeedNoInternalType(t *testing.T) {
	t.Parallel()
	packages := publicPackages(t)
	for _, fault := range unnameableTypes(packages) {
		t.Error(fault)
	}

	// The walk must find a fault where there is one: alone, training lacks the aliases of package align.
	for _, p := range packages {
		if p.Path() == module+"training" && unnameableTypes([]*types.Package{p}) == nil {
			t.Error("the walk misses internal types")
		}
	}
}
