package decoder

import (
	"context"

	"github.com/targum-mt/targum/decoder/internal/render"
	"github.com/targum-mt/targum/internal/text/markup"
)

// translateForms translates the branches of an ICU choice, which are the one piece of d, into the target's.
func (t *Translator) translateForms(ctx context.Context, d document, o Options) (_ []render.Translation, err error) {
	piece := d.pieces[0]
	lists := make([][]render.Translation, len(piece.Forms))
	for i, form := range piece.Forms {
		branch := document{form.Pieces, d.offset + form.Source.Start, d.trees}
		lists[i], err = t.translateForm(ctx, form, piece.Raw[form.Source.Start:form.Source.End], branch, o)
		if err != nil {
			return nil, err
		}
	}
	return render.AssembleForms(piece.Forms, lists, t.model.parts.Features, t.model.renderOptions(o)), nil
}

// translateForm translates a branch with a number for its count, or as it is if the count cannot be put back.
func (t *Translator) translateForm(
	ctx context.Context, form markup.Form, text string, branch document, o Options,
) ([]render.Translation, error) {
	if form.Numbered != nil && branch.trees == nil {
		list, err := t.translateDocument(ctx, document{pieces: form.Numbered, offset: branch.offset}, o)
		if err != nil {
			return nil, err
		}
		for i := range list {
			for _, step := range t.model.agree(list[i].Text, form.Count.Number) {
				render.Reword(&list[i], step)
			}
		}
		if restored := render.RestoreCount(form, text, list); restored != nil {
			return restored, nil
		}
	}
	return t.translateDocument(ctx, branch, o)
}
