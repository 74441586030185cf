// Applies, waits for or prunes the objects on standard input with Flux's own library, using the options
// of a Flux Kustomization that has `prune: true` and `wait: true`.
//
//	KUBECONFIG=FILE flux [-timeout DURATION] apply|wait|prune KUSTOMIZATION
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"time"

	"github.com/fluxcd/cli-utils/pkg/kstatus/polling"
	"github.com/fluxcd/pkg/ssa"
	"github.com/fluxcd/pkg/ssa/normalize"
	"github.com/fluxcd/pkg/ssa/utils"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	group     = "kustomize.toolkit.fluxcd.io"
	namespace = "flux-system"
	interval  = 250 * time.Millisecond
)

var timeout = flag.Duration("timeout", time.Minute, "how long to wait")

func main() {
	flag.Parse()
	if err := run(flag.Arg(0), flag.Arg(1)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// run prints what was done to each object, as a JSON object.
func run(verb, name string) error {
	objects, err := utils.ReadObjects(os.Stdin)
	if err != nil {
		return err
	}
	manager, err := connect()
	if err != nil {
		return err
	}
	changes := ssa.NewChangeSet()
	switch verb {
	case "apply":
		changes, err = apply(manager, name, objects)
	case "wait":
		err = manager.Wait(objects, ssa.WaitOptions{Interval: interval, Timeout: *timeout, FailFast: true})
	case "prune":
		changes, err = prune(manager, name, objects)
	default:
		err = fmt.Errorf("unknown verb %q", verb)
	}
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(changes.ToMap())
}

func connect() (*ssa.ResourceManager, error) {
	config, err := clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG"))
	if err != nil {
		return nil, err
	}
	config.QPS = -1
	kube, err := client.New(config, client.Options{})
	if err != nil {
		return nil, err
	}
	kstatus := polling.NewStatusPoller(kube, kube.RESTMapper(), polling.Options{})
	return ssa.NewResourceManager(kube, kstatus, ssa.Owner{Field: "kustomize-controller", Group: group}), nil
}

func apply(manager *ssa.ResourceManager, name string, objects []*unstructured.Unstructured) (*ssa.ChangeSet, error) {
	manager.SetOwnerLabels(objects, name, namespace)
	if err := normalize.UnstructuredList(objects); err != nil {
		return nil, err
	}
	options := ssa.DefaultApplyOptions()
	options.WaitInterval = interval
	// Flux undoes what these managers wrote. A name counts as a prefix.
	options.Cleanup.FieldManagers = []ssa.FieldManager{
		{Name: "kubectl", OperationType: metav1.ManagedFieldsOperationApply},
		{Name: "kubectl", OperationType: metav1.ManagedFieldsOperationUpdate},
		{Name: "before-first-apply", OperationType: metav1.ManagedFieldsOperationUpdate},
	}
	return manager.ApplyAllStaged(context.Background(), objects, options)
}

func prune(manager *ssa.ResourceManager, name string, objects []*unstructured.Unstructured) (*ssa.ChangeSet, error) {
	options := ssa.DefaultDeleteOptions()
	options.Inclusions = manager.GetOwnerLabels(name, namespace)
	options.Exclusions = map[string]string{group + "/prune": "disabled"}
	return manager.DeleteAll(context.Background(), objects, options)
}
