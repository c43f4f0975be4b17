package slurm

import (
	"cmp"
	"os"
	"strings"
)

// askedClusters returns the clusters that sbatch will choose from, or "" for the default one.
// They are needed before sbatch has replied, to cancel what an earlier run left.
func askedClusters(options []string) string {
	clusters := cmp.Or(os.Getenv("SLURM_CLUSTERS"), os.Getenv("SBATCH_CLUSTERS")) // sbatch's order of precedence
	for i, option := range options {
		name, value, attached := strings.Cut(option, "=")
		if strings.HasPrefix(option, "-M") {
			name, value = option[:2], option[2:]
			attached = value != ""
		}
		switch {
		case name != "-M" && name != "--clusters" && name != "--cluster":
		case attached:
			clusters = value
		case i+1 < len(options):
			clusters = options[i+1]
		}
	}
	return strings.TrimSpace(clusters)
}

// onClusters returns the arguments for squeue or scancel, sent to some clusters.
func onClusters(clusters string, args ...string) []string {
	if clusters == "" {
		return args
	}
	return append(args, "--clusters", clusters)
}
